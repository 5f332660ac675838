"""Limits that bound the time and memory of a lookup. docs/limits.md states them for users."""

MAX_WORD_LENGTH = 100  # a longer token is known only by its shape
MAX_ANALYSES = 1000  # of one word
MAX_STEPS = 5_000_000  # arcs of the states that are visited for one word
