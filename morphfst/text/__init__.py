"""Text in and out: files, spelling, tokens and CoNLL-U."""
