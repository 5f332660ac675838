"""Makes a source treebank look like the target language: by the pair's table, then by the target's tags."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from morphfst.grammar.notation import NONE, make_tag
from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, TreebankWord
from taggers.evidence.government import Government
from taggers.evidence.transfer.table import REACH, Rewrite

ROLE_CASES = {"nsubj": "Nom", "obj": "Acc", "dobj": "Acc", "iobj": "Dat"}
MODIFIERS = ("det", "amod", "nummod", "compound")
NOMINALS = ("NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM")
LEAST_MARKED = 0.1  # a feature that fewer of the target's like words have is dropped

Sort = tuple[str | None, ...]  # a part of speech, and perhaps a verb form and a number


def translate(
    sentences: Sentences, rewrites: Iterable[Rewrite], marginal: Mapping[Tag, float] | None
) -> Sentences:
    """`marginal` says how frequent each tag of the target is. Without it, all features stay."""
    rewrites = list(rewrites)
    conform = cache(MarkedFeatures(marginal).conform) if marginal else lambda tag: tag

    @cache
    def first_fitting(fields: tuple[str, str | None, Tag | None], start: int) -> int | None:
        word, numbers = TreebankWord(*fields), range(start, len(rewrites))
        return next((number for number in numbers if rewrites[number].word.matches(word)), None)

    def rewritten(words: Sequence[TreebankWord], place: int) -> list[TreebankWord]:
        """Each rewrite is tried once, in order, on the word as the earlier ones have left it."""
        word = words[place]
        inserted: list[TreebankWord] = []
        start = 0
        while (number := first_fitting(word[:3], start)) is not None:
            rewrite, start = rewrites[number], number + 1
            before = rewrite.before and rewrite.before.nearest(words[max(place - REACH, 0) : place][::-1])
            after = rewrite.after and rewrite.after.nearest(words[place + 1 : place + 1 + REACH])
            if (rewrite.before and not before) or (rewrite.after and not after):
                continue
            if rewrite.changes is None:
                return inserted
            if rewrite.inserted:
                inserted.append(rewrite.inserted)
            word = _changed(word, rewrite, after or before)
        return [*inserted, word]

    translated, government = [], Government(sentences)
    for sentence in (_with_governed_cases(words, government) for words in sentences):
        words = [word for place in range(len(sentence)) for word in rewritten(sentence, place)]
        translated.append([word._replace(tag=word.tag and conform(word.tag)) for word in words])
    return translated


class MarkedFeatures:
    """Which features the target marks on which words."""

    def __init__(self, marginal: Mapping[Tag, float]) -> None:
        self.totals: dict[Sort, float] = defaultdict(float)
        self.marked: dict[tuple[Sort, str], float] = defaultdict(float)
        self.values: set[tuple[str, str]] = set()
        for tag, weight in marginal.items():
            self.values.update(tag.attributes.items())
            for sort in _sorts(tag):
                self.totals[sort] += weight
                for name in tag.attributes:
                    self.marked[sort, name] += weight

    def conform(self, tag: Tag) -> Tag:
        """The tag without what the target does not mark, such as gender on Russian plural adjectives."""
        sort = next((sort for sort in _sorts(tag) if self.totals[sort]), ())
        kept = {
            name: value
            for name, value in tag.attributes.items()
            if name != "POS"
            and self.marked[sort, name] > LEAST_MARKED * self.totals[sort]
            and any((name, part) in self.values for part in (value, *value.split(",")))
        }
        return Tag.of(tag.upos, kept)


def _sorts(tag: Tag) -> list[Sort]:
    """Ever wider sets of like words."""
    narrowest = tag.upos, tag.get("VerbForm"), tag.get("Number")
    return [narrowest, narrowest[:2], narrowest[:1]]


def _changed(word: TreebankWord, rewrite: Rewrite, context: TreebankWord | None) -> TreebankWord:
    assert word.tag and rewrite.changes is not None
    copied = (
        {name: context.tag.get(name) or NONE for name in rewrite.copied} if context and context.tag else {}
    )
    return word._replace(
        form=rewrite.form or word.form, tag=make_tag({**word.tag.attributes, **copied, **rewrite.changes})
    )


def with_cases_of_roles(words: Sequence[TreebankWord]) -> list[TreebankWord]:
    """Subjects and objects that have no case get one, and so do their modifiers.

    A tagger trained on these can tell from an English sentence which Russian noun is the accusative.
    """

    def marked(place: int) -> TreebankWord:
        word = head = words[place]
        for _ in range(REACH):
            if head.relation.partition(":")[0] in MODIFIERS or head.relation == "nmod:poss":
                place = min(max(place + head.head, 0), len(words) - 1)
                head = words[place]
        case = ROLE_CASES.get(head.relation.partition(":")[0])
        return _with_case(word, case) if word.tag and word.tag.upos in NOMINALS else word

    return list(map(marked, range(len(words))))


def _with_governed_cases(words: Sequence[TreebankWord], government: Government) -> list[TreebankWord]:
    return [
        _with_case(word, next(government.cases(words, place), None))
        if word.tag and word.tag.upos == "ADP"
        else word
        for place, word in enumerate(words)
    ]


def _with_case(word: TreebankWord, case: str | None) -> TreebankWord:
    """Unless it has one."""
    if not (case and word.tag) or word.tag.get("Case"):
        return word
    return word._replace(tag=Tag.of(word.tag.upos, {**word.tag.features, "Case": case}))
