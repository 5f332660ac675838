"""Comparing two annotations of the same text. See docs/evaluating.md."""
