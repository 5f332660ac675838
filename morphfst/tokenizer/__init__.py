"""Cutting raw text into sentences, tokens and words. See docs/tokenizing.md."""

from morphfst.tokenizer.stream import Batch, Tokenizer, read_raw, with_line_ends

__all__ = ["Batch", "Tokenizer", "read_raw", "with_line_ends"]
