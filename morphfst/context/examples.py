"""Running the examples of context.tsv, on the analyzer's readings alone."""

import math
from collections.abc import Iterator

from morphfst.analysis.lookup import Analysis
from morphfst.analyzer import Analyzer
from morphfst.context.cohorts import Cohorts
from morphfst.context.matcher import Matcher
from morphfst.context.rules import LEAST_SHARE, RuleSet, rules_of
from morphfst.grammar.context import Example, Mark
from morphfst.tags import Tag
from morphfst.text.spelling import continues_sentence
from morphfst.tokenizer import Batch, Tokenizer

SHOWN_READINGS = 4


class Examples:
    """The rules of a compiled grammar, ready to be tried on their sentences."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer, self.tokenizer = analyzer, Tokenizer(analyzer)
        self.rules = rules_of(analyzer, examples=True)
        self.all = [(number, example) for number, rule in enumerate(self.rules) for example in rule.examples]
        expected = [mark.expected for _, example in self.all for mark in example.marks if mark.expected]
        self.rule_set = RuleSet(self.rules, analyzer.spelling, expected)
        self.tags: list[Tag] = []
        self.matcher = Matcher(self.rule_set, Cohorts(self.rule_set, self.tags))

    def warnings(self) -> Iterator[str]:
        """Of rules that nothing checks."""
        if bare := [rule.name for rule in self.rules if not any(each.applies for each in rule.examples)]:
            yield f"these context rules have no example: {', '.join(bare)}"

    def failures(self) -> Iterator[str]:
        """One message for each example that goes wrong."""
        for number, example in self.all:
            if problems := [text for mark in example.marks if (text := self._problem(number, example, mark))]:
                yield f"{example.place}: {'; '.join(problems)}"

    def _problem(self, rule: int, example: Example, mark: Mark) -> str | None:
        word, name = example.text[mark.start : mark.end], self.rules[rule].name
        cohorts, readings, marked = self._apply(example.text, mark)
        if not marked:
            return f"[{word}] is not a word of the sentence"
        firings = self.matcher.firings or []
        applies = any(firing.rule == rule and firing.token in marked for firing in firings)
        ranked = {token: self._ranked(token, readings[token]) for token in marked}
        shown = " + ".join(_listed([readings[token][at] for at in ranked[token]]) for token in marked)
        if applies != example.applies:
            return f"'{name}' {'applies' if applies else 'does not apply'} to '{word}', which is {shown}"
        if mark.expected:
            description = self.rule_set.descriptions[mark.expected]
            fits = self.matcher.cohorts.has_reading
            if not any(
                fits(cohorts[token], ranked[token][0], description) for token in marked if ranked[token]
            ):
                return f"another reading of '{word}' comes first: {shown}"
        return None

    def _apply(self, text: str, mark: Mark) -> tuple[list[int], list[list[Analysis]], list[int]]:
        """Runs the sentence that has the mark. Gives its words' cohorts and readings, and the marked ones."""
        for batch in self.tokenizer.batches([text]):
            for first, end in zip(batch.sentences, batch.sentences[1:], strict=False):
                if batch.offset + batch.ends[end - 1] > mark.start:
                    return self._apply_to(batch, range(first, end), mark)
        return [], [], []

    def _apply_to(
        self, batch: Batch, tokens: range, mark: Mark
    ) -> tuple[list[int], list[list[Analysis]], list[int]]:
        cohorts: list[int] = []
        readings, marked, inside_sentence = [], [], False
        self.matcher.begin()
        for token in tokens:
            start, end = batch.starts[token], batch.ends[token]
            for place, form in enumerate(batch.splits.get(token) or [batch.text[start:end]]):
                if batch.offset + start < mark.end and batch.offset + end > mark.start:
                    marked.append(len(cohorts))
                readings.append(self.analyzer.candidates(form, inside_sentence))
                cohorts.append(self._cohort(form, inside_sentence and form[0].isupper(), readings[-1]))
                self.matcher.add(cohorts[-1], place > 0)
                inside_sentence = continues_sentence(form)
        self.matcher.firings = []
        self.matcher.apply()
        return cohorts, readings, marked

    def _cohort(self, form: str, capital: bool, readings: list[Analysis]) -> int:
        cohorts = self.matcher.cohorts
        cohorts.open(form, capital)
        for reading in readings:
            self.tags.append(reading.tag)
            cohorts.add(len(self.tags) - 1, reading.lemma, reading.probability)
        return cohorts.close()

    def _ranked(self, token: int, readings: list[Analysis]) -> list[int]:
        def score(place: int) -> float:
            odds = max(readings[place].probability / readings[0].probability, LEAST_SHARE)
            return math.log(odds) + self.matcher.gain(token, place)

        return sorted(range(len(readings)), key=score, reverse=True)


def _listed(readings: list[Analysis]) -> str:
    shown = [f"<{reading.lemma}> {reading.tag}" for reading in readings[:SHOWN_READINGS]]
    return " or ".join(shown + ["..."] * (len(readings) > SHOWN_READINGS)) or "unknown"
