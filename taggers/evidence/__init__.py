"""The kinds of evidence, one module each. `draft.py` has the shape that they share."""
