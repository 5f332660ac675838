"""Measurements of accuracy and speed. None of them runs in the tests."""
