"""Splits a token that is several words, by the rows of contractions.tsv.

`dámelo` ends in `melo`. That leaves the host `dá`, which its row changes to `da`, and the analyzer confirms
a verb.
"""

from collections.abc import Callable
from unicodedata import normalize

from morphfst.grammar.contractions import HOST, Change, Conditions, Contraction, Neighbours, read_contractions
from morphfst.grammar.notation import TagPattern
from morphfst.grammar.tables import Mistakes
from morphfst.tags import Tag
from morphfst.text.letters import is_word
from morphfst.text.spelling import EDGE
from morphfst.tokenizer.dictionary import Dictionary

LISTED_SOURCES = ("words", "abbreviation", "lexicon")
KNOWN_SOURCES = (*LISTED_SOURCES, "acquired")


class Contractions:
    def __init__(
        self, dictionary: Dictionary, key: Callable[[str], str], best_tag: Callable[[str], Tag | None]
    ) -> None:
        self.dictionary = dictionary
        self.key = key
        self.best_tag = best_tag
        table, mistakes = dictionary.table("contractions"), Mistakes()
        self.by_form = read_contractions(table, mistakes) if table else {}
        mistakes.raise_if_any()
        lengths = {len(form.removeprefix(HOST)) for form in self.by_form if form.startswith(HOST)}
        self.ending_lengths = sorted(lengths, reverse=True)

    def find(self, token: str) -> Contraction | None:
        """The words that a token is, unless its neighbours forbid it."""
        key = self.key(token)
        if key in self.by_form and key[0] != HOST:
            words, conditions = self.by_form[key][0]
            return Contraction(self._with_capitals_of(token, words), conditions)
        for length in self.ending_lengths:
            if length >= len(key):
                continue
            for words, conditions in self.by_form.get(HOST + key[-length:], ()):
                if confirmed := self._with_host(token, key[:-length], words, conditions):
                    if token.istitle() and is_word(token) and not _loses_marks(key, confirmed):
                        conditions = conditions._replace(depends_on_neighbours=True, may_be_name=True)
                    return Contraction(self._with_capitals_of(token, confirmed), conditions)
        return None

    def fits(self, conditions: Conditions, before: str, after: str) -> bool:
        """Whether the tokens before and after allow the split."""
        if conditions.may_be_name and before[:1].islower():
            return False
        return not (
            self._is_among(before, conditions.unless_after) or self._is_among(after, conditions.unless_before)
        )

    def _is_among(self, word: str, neighbours: Neighbours) -> bool:
        if self.key(word) in neighbours.words:
            return True
        return bool(word and neighbours.tags) and _matches(self.best_tag(word), neighbours.tags)

    def _with_host(
        self, token: str, written: str, words: tuple[str, ...], conditions: Conditions
    ) -> tuple[str, ...] | None:
        edged = written + EDGE
        for change in conditions.changes:
            if (change and change[0][0] not in edged) or not (host := _changed(edged, change)):
                continue
            host_word = next(word for word in words if HOST in word)
            if self._confirms(token, host_word.replace(HOST, host), conditions):
                return tuple(word.replace(HOST, written if conditions.as_written else host) for word in words)
        return None

    def _confirms(self, token: str, host: str, conditions: Conditions) -> bool:
        """Whether the host is a word of the right kind, and the whole token is not better known."""
        readings = self.dictionary.analyze(host) if conditions.host else ()
        may_be_guessed = conditions.guess_from is not None and len(host) >= conditions.guess_from
        may_be_guessed = may_be_guessed and not token[0].isupper()  # that is more likely a name
        sources = {
            reading.source
            for reading in readings
            if (may_be_guessed or reading.source in KNOWN_SOURCES) and _matches(reading.tag, conditions.host)
        }
        if conditions.host and not sources:
            return False
        if not self.dictionary.frequency(token):
            return True
        is_listed = any(reading.source in LISTED_SOURCES for reading in self.dictionary.analyze(token))
        return not is_listed and not sources.isdisjoint(LISTED_SOURCES)

    def _with_capitals_of(self, token: str, words: tuple[str, ...]) -> tuple[str, ...]:
        case = self.dictionary.spelling.case
        if token.isupper() and len(self.key(token)) > 1:
            return tuple(map(case.upper, words))
        return (case.capitalized(words[0]), *words[1:]) if token[0].isupper() else words


def _changed(host: str, change: Change) -> str | None:
    """The host is given with its EDGE."""
    for old, new in change:
        before, found, after = host.rpartition(old)
        if not found:
            return None
        host = before + new + (after or EDGE)
    return host[:-1]


def _loses_marks(token: str, words: tuple[str, ...]) -> bool:
    """Whether the token has an accent that only a clitic explains."""
    return len(normalize("NFD", token)) > len(normalize("NFD", "".join(words)))


def _matches(tag: Tag | None, patterns: tuple[TagPattern, ...]) -> bool:
    return tag is not None and any(pattern.matches(tag) for pattern in patterns)
