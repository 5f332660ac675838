"""A pretrained multilingual encoder. The only package that imports torch and transformers."""
