"""Tags with one method of `Tagger`, a line at a time. Lines are tokenized for those that take words."""

import sys
from collections import deque
from collections.abc import Callable, Iterable

from taggers import Tagger

tagger, sentences = Tagger.load(sys.argv[1]), map(str.split, sys.stdin)
calls: dict[str, Callable[[], Iterable[object]]] = {
    "stream": lambda: tagger.stream(sys.stdin),
    "tag": lambda: map(tagger.tag, sys.stdin),
    "tag_words": lambda: map(tagger.tag_words, sentences),
    "tag_sentences": lambda: tagger.tag_sentences(sentences),
}
deque(calls[sys.argv[2]](), maxlen=0)
