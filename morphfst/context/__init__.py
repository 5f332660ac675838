"""Applying a grammar's context rules to a sentence. `morphfst.grammar.context` reads them."""
