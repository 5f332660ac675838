"""Lookup in compiled grammars: the cascade, and generation."""
