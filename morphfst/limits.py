"""Limits that bound the time and memory of a lookup and of reading. docs/limits.md states them for users."""

MAX_WORD_LENGTH = 100  # a longer token is known only by its shape
MAX_SENTENCE_LENGTH = 1000  # tokens; a longer sentence is cut into pieces
MAX_ANALYSES = 1000  # of one word
MAX_STEPS = 5_000_000  # steps and exits that are tried for one word
MAX_DEPTH = 2 * MAX_WORD_LENGTH + 4  # exits along one path
MAX_TABLE_BYTES = 200_000_000
MAX_FILE_BYTES = 2_000_000_000  # of a compiled grammar or a model
