"""Analyzes a Russian word a line with pymorphy3."""

import sys

from pymorphy3 import MorphAnalyzer

parse = MorphAnalyzer().parse
for word in sys.stdin.read().split():
    parse(word)
