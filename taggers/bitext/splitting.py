"""Cuts the source side of a bitext as the source's treebank does, so that its tagger knows the words."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from morphfst.text.conllu import Sentences
from morphfst.tokenizer import Tokenizer
from taggers.lattice import Text

LONGEST_CLITIC = 8


class TreebankSplitter(dict[str, tuple[str, ...]]):
    """The words of each token. `dell'anno` is a clitic and a host, and the clitic is a contraction."""

    def __init__(self, treebank: Text, contractions: Iterable[tuple[str, tuple[str, ...]]] = ()) -> None:
        self.tokenizer = Tokenizer(None)
        self.counts = treebank.lower_case_counts()
        self.contractions: dict[str, tuple[str, ...]] = {}
        for (token, words), count in Counter(contractions).most_common():
            if count > self.counts[token]:
                self.contractions.setdefault(token, words)

    def words(self, line: str) -> list[str]:
        return list(chain.from_iterable(map(self.__getitem__, self.tokenizer.words(line))))

    def knows(self, word: str) -> bool:
        return word.lower() in self.counts

    def __missing__(self, token: str) -> tuple[str, ...]:
        spelling = token if self.counts[token.lower()] else token.replace("’", "'")
        pieces = self._without_clitic(spelling)
        words = self[token] = tuple(word for piece in pieces for word in self._expanded(piece))
        return words

    def _without_clitic(self, token: str) -> tuple[str, ...]:
        if "'" in token and not self.counts[token.lower()]:
            for size in range(min(LONGEST_CLITIC, len(token) - 1), 1, -1):
                if token[size - 1] == "'" and self._is_clitic(token[:size]):
                    return token[:size], token[size:]
                if self._is_clitic(token[-size:]):
                    return token[:-size], token[-size:]
        return (token,)

    def _is_clitic(self, piece: str) -> bool:
        return "'" in piece and (self.counts[piece.lower()] > 1 or piece.lower() in self.contractions)

    def _expanded(self, token: str) -> tuple[str, ...]:
        first, *rest = self.contractions.get(token.lower(), (token,))
        return (first.capitalize() if rest and token[0].isupper() else first, *rest)


def multiword_tokens(sentences: Sentences) -> list[tuple[str, tuple[str, ...]]]:
    """Each multiword token of a treebank with its words, in lower case."""
    found: list[tuple[str, tuple[str, ...]]] = []
    for word in chain(*sentences):
        if word.token:
            token, words = found.pop() if word.is_joined and found else (word.token.lower(), ())
            found.append((token, (*words, word.form.lower())))
    return found
