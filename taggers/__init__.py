"""Taggers that choose among weighted candidates in context."""
