"""Morphemes over their glosses, by the Leipzig Glossing Rules."""
