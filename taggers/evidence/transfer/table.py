"""from/<source>.tsv: all that is particular to a pair of languages. See docs/transfer.md."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from morphfst import Analyzer
from morphfst.errors import MorphError, unknown
from morphfst.grammar.alphabet import ZEROS
from morphfst.grammar.notation import Features, Inventory, TagPattern, make_tag
from morphfst.grammar.tables import Mistakes, Row, parse_weight
from morphfst.text.conllu import TreebankWord
from morphfst.text.letters import pattern as compiled_pattern
from morphfst.text.shapes import match_in_time

KINDS = ("tag", "syntax", "letter", "better letter", "source letter", "cost")
REACH = 5  # of a context that begins with `...`
_QUOTED = regex.compile(r"<([^<>\s]+)>")


class WordPattern(NamedTuple):
    """`AUX Mood=Cnd <být>`: a tag pattern, and perhaps regular expressions for the form or the lemma."""

    tag: TagPattern
    words: regex.Pattern[str] | None
    reach: int
    place: str = ""  # of its cell, for a message

    @classmethod
    def parse(cls, text: str, place: str = "") -> "WordPattern":
        body = text.lstrip(".… ")
        try:
            words = compiled_pattern("|".join(listed)) if (listed := _QUOTED.findall(body)) else None
        except (regex.error, OverflowError, RecursionError, ValueError) as error:
            raise MorphError(f"'{text}' has a bad regular expression: {error}") from None
        return cls(TagPattern.parse(_QUOTED.sub(" ", body)), words, 1 if body == text else REACH, place)

    def matches(self, word: TreebankWord) -> bool:
        if word.tag is None or not self.tag.matches(word.tag):
            return False
        texts = word.form, word.form.lower(), word.lemma or ""
        return not self.words or any(
            match_in_time(self.words, text, lambda: f"{self.place}:") for text in texts
        )

    def nearest(self, words: Sequence[TreebankWord]) -> TreebankWord | None:
        """The first match within reach. A far reach does not cross punctuation."""
        for word in words[: self.reach]:
            if self.matches(word):
                return word
            if word.tag and word.tag.upos == "PUNCT":
                break
        return None


class Rewrite(NamedTuple):
    word: WordPattern
    before: WordPattern | None
    after: WordPattern | None
    changes: Features | None  # None deletes the word
    form: str
    copied: tuple[str, ...]  # features to take from the word that the context found
    inserted: TreebankWord | None  # to put before the word
    is_syntax: bool


@dataclass
class TransferTable:
    rewrites: list[Rewrite] = field(default_factory=list)
    letters: dict[str, str] = field(default_factory=dict)  # target letters in the source's script
    better_letters: dict[str, str] = field(default_factory=dict)
    source_letters: dict[str, str] = field(default_factory=dict)  # those that the transliteration lacks
    costs: dict[tuple[str, str], float] = field(default_factory=dict)


def read_transfer_table(analyzer: Analyzer, language: str) -> TransferTable:
    """An empty table if the grammar has none for this language."""
    result, mistakes = TransferTable(), Mistakes()
    table = analyzer.table(f"from/{language.lower()}")
    inventory = Inventory(analyzer.options.get("features"))
    for row in table.rows("kind", "from", "to") if table else ():
        kind = row.get("kind").lower()
        if kind not in KINDS:
            mistakes.add(row.place("kind"), unknown("kind", kind, KINDS))
        elif kind in ("tag", "syntax"):
            with mistakes.at(row.place("to")):
                result.rewrites.append(_rewrite(row, inventory, kind == "syntax"))
        else:
            with mistakes.at(row.place("to")):
                _add_letters(result, row, kind)
    mistakes.raise_if_any()
    return result


def _rewrite(row: Row, inventory: Inventory, is_syntax: bool) -> Rewrite:
    def word(text: str) -> tuple[str, Features]:
        return "".join(_QUOTED.findall(text)[:1]), inventory.single(_QUOTED.sub(" ", text))

    def pattern(column: str) -> WordPattern:
        return WordPattern.parse(row.get(column), row.place(column))

    before, after = (pattern(column) if row.get(column) else None for column in ("before", "after"))
    form, changes = ("", None) if row.get("to") in ZEROS else word(row.get("to"))
    inserted = None
    if row.get("insert"):
        inserted_form, features = word(row.get("insert"))
        if "POS" not in features:
            raise MorphError("the word to insert needs a part of speech")
        inserted = TreebankWord(inserted_form, None, make_tag(features))
    copied = tuple(row.get("copy").split())
    if copied and not (before or after):
        raise MorphError("'copy' needs a word in 'before' or 'after' to copy from")
    return Rewrite(pattern("from"), before, after, changes, form, copied, inserted, is_syntax)


def _add_letters(table: TransferTable, row: Row, kind: str) -> None:
    def items(column: str) -> list[str]:
        return ["" if item in ZEROS else item for item in row.require(column).lower().split()]

    sources, targets = items("from"), items("to")
    if len(targets) == 1:
        targets *= len(sources)
    if len(sources) != len(targets):
        raise MorphError(f"'from' has {len(sources)} items, but 'to' has {len(targets)}")
    pairs = list(zip(sources, targets, strict=True))
    if kind == "cost":
        table.costs |= dict.fromkeys(pairs, parse_weight(row.require("weight")))
    else:
        letters = {"letter": table.letters, "better letter": table.better_letters}
        letters.get(kind, table.source_letters).update(pairs)
