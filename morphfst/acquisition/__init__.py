"""A lexicon from raw text."""
