"""From a grammar to weighted transducers. The only package that imports pynini."""
