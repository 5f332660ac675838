"""Makes a list of words of each sentence of a text with a paragraph a line."""

import sys

from razdel import sentenize, tokenize

for paragraph in sys.stdin:
    for sentence in sentenize(paragraph):
        words = [token.text for token in tokenize(sentence.text)]
