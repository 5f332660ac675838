"""How often each context rule helps and harms on a treebank, found by tagging with it and without."""

from collections import Counter
from collections.abc import Iterator

from morphfst.context.matcher import Firing
from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord, read_treebank
from morphfst.tokenizer import Tokenizer
from morphfst.workbench.layout import Section, Value
from taggers.decoding.annotator import Annotator
from taggers.decoding.session import Session
from taggers.formats.explaining import lay_out
from taggers.formats.reading import read_batches
from taggers.model import Model

COLUMNS = ("applies", "right", "wrong", "helps", "harms")
NEARBY = 4  # words that are shown on either side

Grade = tuple[bool, bool, bool]  # the core tag, the lemma and the whole tag are right


class RuleScores:
    """A rule is `right` where it favours the treebank's reading, and `helps` a word whose tag it mends."""

    def __init__(self, model: Model) -> None:
        self.session = Session(model)
        if self.session.rules is None or self.session.matcher is None:
            raise MorphError("the grammar has no context rules")
        self.rules, self.matcher = self.session.rules.rules, self.session.matcher
        self.counts = [Counter[str]() for _ in self.rules]
        self.changes: list[tuple[int, list[Value]]] = []

    def read(self, treebank: str, encoding: str) -> None:
        """Adds a CoNLL-U file's words to the counts."""
        annotator = Annotator(self.session)
        gold = (word for sentence in read_treebank(treebank, encoding) for word in sentence)
        for batch in read_batches(treebank, "conllu", encoding, Tokenizer()):
            annotator.open(batch)
            for sentence in range(len(batch.sentences) - 1):
                self._compare(sentence, [next(gold) for _ in batch.words(sentence)])

    def sections(self, with_words: bool) -> Iterator[Section]:
        """The counts, and with `with_words` each word whose tagging a rule changes."""
        rows: list[list[Value]] = [
            [rule.name, rule.row, *(counts[column] for column in COLUMNS)]
            for rule, counts in zip(self.rules, self.counts, strict=True)
        ]
        yield Section("", ("rule", "row", *COLUMNS), rows)
        if with_words:
            changes = [row for _, row in sorted(self.changes, key=lambda change: change[0])]
            yield Section("", ("rule", "", "word", "treebank", "without the rule", "with it"), changes)

    def _compare(self, sentence: int, gold: list[TreebankWord]) -> None:
        firings = lay_out(self.session, sentence)
        if not firings:
            return
        for firing in firings:
            self._judge(firing, gold[firing.token])
        tagged = self._tagged()
        for rule in sorted({firing.rule for firing in firings}):
            self.matcher.muted = rule
            lay_out(self.session, sentence)
            self.matcher.muted = -1
            for token, (word, before, after) in enumerate(zip(gold, self._tagged(), tagged, strict=True)):
                if before != after and _grade(word, *before) != _grade(word, *after):
                    verdict = "helps" if _grade(word, *after) > _grade(word, *before) else "harms"
                    self.counts[rule][verdict] += 1
                    readings = [f"{lemma} {tag}" for lemma, tag in ((word.lemma, word.tag), before, after)]
                    self.changes.append(
                        (rule, [self.rules[rule].name, verdict, _around(gold, token), *readings])
                    )

    def _judge(self, firing: Firing, gold: TreebankWord) -> None:
        """A rule is neither right nor wrong where the word has no reading with the right core tag."""
        vocabulary, word = self.session.vocabulary, self.session.trellis.words[firing.token]
        graded = []
        for reading, gain in enumerate(firing.gains, vocabulary.starts[word]):
            tag = vocabulary.tags[reading]
            graded.append((_grade(gold, vocabulary.lemma(word, reading, tag), self.session.tags[tag]), gain))
        (is_right, _, _), gain = max(graded)
        is_favoured = gain >= (max(firing.gains) + min(firing.gains)) / 2
        self.counts[firing.rule].update({"applies": 1, "right" if is_favoured else "wrong": is_right})

    def _tagged(self) -> list[tuple[str, Tag]]:
        session, trellis = self.session, self.session.trellis
        session.search(False)
        return [
            (session.lemma(token, trellis.chosen[token]), session.tags[session.tag(token)].printed)
            for token in range(trellis.size)
        ]


def _grade(gold: TreebankWord, lemma: str, tag: Tag) -> Grade:
    is_lemma_right = lemma.casefold() == (gold.lemma or "").casefold()
    return gold.tag is not None and tag.core == gold.tag.core, is_lemma_right, tag.printed == gold.tag


def _around(words: list[TreebankWord], token: int) -> str:
    forms = [f"[{word.form}]" if place == token else word.form for place, word in enumerate(words)]
    return " ".join(forms[max(token - NEARBY, 0) : token + NEARBY + 1])
