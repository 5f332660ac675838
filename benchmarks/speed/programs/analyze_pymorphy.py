"""Analyzes a Russian word a line with pymorphy3 or, with `generate`, lists the forms of each."""

import sys

from pymorphy3 import MorphAnalyzer

parse, generates = MorphAnalyzer().parse, sys.argv[1] == "generate"
for word in sys.stdin.read().split():
    result = parse(word)[0].lexeme if generates else parse(word)
