"""Analyzes a word a line with one method of `Analyzer`."""

import sys

from morphfst import Analyzer

analyzer = Analyzer.load(sys.argv[1])
while words := "".join(sys.stdin.readlines(1 << 12)).split():
    if sys.argv[2] == "analyze_all":
        analyzer.analyze_all(words)
    else:
        for word in words:
            analyzer.analyze(word)
