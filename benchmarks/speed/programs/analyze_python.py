"""Gives a word a line to one method of `Analyzer`."""

import sys

from morphfst import Analyzer

method = getattr(Analyzer.load(sys.argv[1]), sys.argv[2])
while words := "".join(sys.stdin.readlines(1 << 12)).split():
    if sys.argv[2] == "analyze_all":
        method(words)
    else:
        for word in words:
            method(word)
