"""Tags a tokenized Russian sentence a line with slovnet, in batches. It gives no lemmas."""

import sys

from natasha import NewsEmbedding, NewsMorphTagger

for sentence in NewsMorphTagger(NewsEmbedding()).map(line.split() for line in sys.stdin):
    print("".join(f"{token.text}\t{token.pos}\t{token.feats}\n" for token in sentence.tokens))
