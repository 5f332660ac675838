"""The rules of a grammar applied to one word at a time, in plain Python, for where there is no pynini.

It does for a few words what compiler/rewriting.py and compiler/inflection.py do for all words at once, and
the tests hold the two to the same forms. As in `cdrewrite`, a rule runs from left to right: its left context
is what it has written so far, and its right context what it has yet to read.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate

from morphfst.grammar.affixes import ROOT_LETTER
from morphfst.grammar.alphabet import EDGE, PREFIX_BOUNDARY, SUFFIX_BOUNDARY, Alphabet, Pattern
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.rules import Copied, Rule

MOST_UNDONE = 2  # rules that may have changed a stem in its lemma
MOST_VARIANTS = 64  # of one form, from optional rules

Forms = dict[str, float]  # each with its probability


class Step:
    """A rule in one of its contexts. A word has EDGE at both ends."""

    def __init__(self, rule: Rule, left: Pattern, right: Pattern) -> None:
        self.changes, self.probability = rule.changes, rule.probability
        sources = "|".join(re.escape(source) for source, _ in rule.changes)
        self.applies = re.compile(f"{_expression(left)}(?:{sources}){_expression(right)}").search
        self.left, self.right = _expression(left) + r"\Z", _expression(right)

    def apply(self, forms: Forms) -> Forms:
        """What the forms become."""
        results: Forms = {}
        for word, probability in forms.items():
            for result, odds in self._from(word, 1, EDGE) if self.applies(word) else [(word, 1.0)]:
                results[result] = max(results.get(result, 0), probability * odds)
                if len(results) == MOST_VARIANTS:
                    return results
        return results

    def _from(self, word: str, start: int, written: str) -> Iterator[tuple[str, float]]:
        for place in range(start, len(word)):
            changes = [
                (place + len(source), target)
                for source, target in self.changes
                if word.startswith(source, place) and re.match(self.right, word[place + len(source) :])
            ]
            if changes and re.search(self.left, written):
                for end, target in changes:
                    copied = word[place] if end == place else ""  # after an insertion
                    for result, odds in self._from(word, end + len(copied), written + target + copied):
                        yield result, odds * (self.probability or 1)
                if not self.probability:
                    return
            written += word[place]
        yield written, 1.0


class CopyStep(Step):
    """Writes a part of its context in place of its source."""

    def __init__(self, rule: Rule, left: Pattern, right: Pattern, copied: Copied) -> None:
        super().__init__(rule, left, right)
        self.changes = ()
        is_on_right, start, end = copied
        items = right if is_on_right else left
        sides = [_expression(left), _expression(right)]
        sides[is_on_right] = (
            f"{_expression(items[:start])}(?P<copied>{_expression(items[start:end])}){_expression(items[end:])}"
        )
        sources = "|".join(re.escape(source) for source, _ in rule.changes)
        self.search = re.compile(f"{sides[0]}(?P<source>{sources}){sides[1]}").search

    def _from(self, word: str, start: int, written: str) -> Iterator[tuple[str, float]]:
        if self.probability:
            yield word, 1.0
        for _ in range(len(word)):
            if match := self.search(word):
                word = word[: match.start("source")] + match["copied"] + word[match.end("source") :]
        yield word, self.probability or 1.0


class Inflection:
    """A paradigm with some marks, and the rules that these turn on."""

    def __init__(self, alphabet: Alphabet, rules: Sequence[Rule], paradigm: Paradigm, marks: Marks) -> None:
        self.alphabet, self.paradigm = alphabet, paradigm
        active = [rule for rule in rules if rule.is_on(paradigm.switches.union(marks))]
        self.steps = [step for rule in active for step in _steps(rule)]
        self.obligatory = [step for step in self.steps if not step.probability]
        self.changes = {tuple(map(alphabet.spell, pair)) for step in self.obligatory for pair in step.changes}
        self.tails = paradigm.tails.get(marks) or paradigm.tails.get((), ())

    def forms(self, stem: str, named: Mapping[str, str]) -> list[Forms]:
        """For each cell. `named` has the other stems that the word lists."""
        spelled = cache(lambda affix: self._spelled(self.paradigm.underlying(stem, named, affix), self.steps))
        return [spelled(cell.affix) for cell in self.paradigm.cells]

    def cut_forms(self, underlying: str) -> list[tuple[str, float, list[int]]]:
        """What the rules make of a word, each with its probability and the places of its boundaries."""
        forms = []
        for form, probability in self._rewritten(underlying, self.steps).items():
            pieces = list(map(self.alphabet.spell, re.split(f"[{PREFIX_BOUNDARY}{SUFFIX_BOUNDARY}]", form)))
            forms.append(("".join(pieces), probability, list(accumulate(map(len, pieces[:-1])))))
        return forms

    def stem(self, lemma: str) -> str | None:
        """Of the stems that give the lemma, that with the best tail, and then the plainest."""
        affix, spell = self.paradigm.lemma, self.alphabet.spell
        stems, words = set[str](), {lemma}
        for undone in range(MOST_UNDONE + 1):
            if undone:
                words = {earlier for word in words for earlier in self._undone(word)}
            tried = {stem for word in words for stem in self._without_affix(word)}
            stems |= {
                s
                for s in tried
                if lemma in self._spelled(self.paradigm.underlying(s, {}, affix), self.obligatory)
            }
            if stems and undone:
                break

        def preference(stem: str) -> tuple[int, float, int, int, str]:
            weights = [
                weight for tail, weight in self.tails if re.search(_expression(tail) + r"\Z", EDGE + stem)
            ]
            shared = len(os.path.commonprefix([spell(stem), lemma]))
            return (
                -stem.find(PREFIX_BOUNDARY),
                -max(weights, default=0),
                len(spell(stem)) - shared,
                -shared,
                stem,
            )

        return min(stems, key=preference, default=None)

    def _without_affix(self, word: str) -> Iterator[str]:
        """Rules may have made the lemma's affix shorter, or a letter longer."""
        affix, encode = self.paradigm.lemma, self.alphabet.encode
        for prefix in self.paradigm.separable:
            if word.startswith(spelled := self.alphabet.spell(prefix)):
                stems = self._without_affix(word[len(spelled) :])
                yield from (prefix + PREFIX_BOUNDARY + stem for stem in stems if PREFIX_BOUNDARY not in stem)
        for start in range(len(affix.prefix) + 2 if affix.prefix else 1):
            for end in range(max(len(word) - len(affix.suffix) - 1, start), len(word) + 1):
                yield from self._root(encode(word[start:end])) if affix.pattern else [encode(word[start:end])]

    def _root(self, stem: str) -> list[str]:
        """The letters that stand where the lemma's pattern has digits, if the stem has that pattern."""
        pattern, letter = self.paradigm.lemma.pattern, "|".join(map(re.escape, self.alphabet.letters))
        match = re.fullmatch(ROOT_LETTER.sub(lambda _: f"({letter})", re.escape(pattern)), stem)
        return (
            ["".join(dict(zip(ROOT_LETTER.findall(pattern), match.groups(), strict=True)).values())]
            if match
            else []
        )

    def _undone(self, word: str) -> Iterator[str]:
        """The word as it may have been before one rule, whatever its context."""
        for source, target in self.changes:
            for place in range(len(word) + 1):
                if word.startswith(target, place):
                    yield word[:place] + source + word[place + len(target) :]

    def _spelled(self, underlying: str, steps: Sequence[Step]) -> Forms:
        return {self.alphabet.spell(form): odds for form, odds in self._rewritten(underlying, steps).items()}

    def _rewritten(self, underlying: str, steps: Sequence[Step]) -> Forms:
        forms = {EDGE + underlying + EDGE: 1.0} if underlying else {}
        for step in steps:
            if any(map(step.applies, forms)):
                forms = step.apply(forms)
        return {form[1:-1]: forms[form] for form in sorted(forms, key=forms.__getitem__)}


@cache
def _steps(rule: Rule) -> list[Step]:
    if rule.copied:
        return [
            CopyStep(rule, *context, copied)
            for context, copied in zip(rule.contexts, rule.copied, strict=True)
        ]
    return [Step(rule, *context) for context in rule.contexts] if rule.changes else []


def _expression(pattern: Pattern) -> str:
    return "".join(f"(?:{'|'.join(map(re.escape, item.strings))}){item.repeat}" for item in pattern)
