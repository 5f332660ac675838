"""Morphological analysis and generation from paradigm tables."""
