"""Comparing two annotations of the same words. See docs/evaluating.md."""
