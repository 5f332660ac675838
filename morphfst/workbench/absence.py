"""Why a word lacks a reading that the user expected: the cascade dropped it, or the tables do not give it."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from morphfst import Analysis, MorphError, Tag
from morphfst.analysis.kinds import Casing
from morphfst.analysis.weights import text_key
from morphfst.grammar.alphabet import describe
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.notation import Inventory, TagPattern
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tags import PARTS_OF_SPEECH
from morphfst.text.spelling import HYPHEN
from morphfst.workbench.bench import UNLISTED_SOURCES, Lexeme
from morphfst.workbench.explaining import INDENT, Explainer
from morphfst.workbench.layout import affix_name, listing, row_name
from morphfst.workbench.proposals import Proposal
from morphfst.workbench.tracing import Form

SHOWN = 3
PART_NAMES = {"lexicon": "The lexicon", "acquired": "acquired.tsv", "guesser": "The guesser"}


class Expected(NamedTuple):
    lemma: str  # blank for any
    pattern: TagPattern

    @classmethod
    def parse(cls, text: str, inventory: Inventory) -> "Expected":
        """`moucha NOUN Case=Dat`, or any part of that."""
        first, *rest = text.split() or [""]
        if not first:
            raise MorphError("an expected reading is a lemma, a tag or both, such as 'NOUN Case=Dat'")
        if "=" in first or set(first.split("/")) <= set(PARTS_OF_SPEECH):
            return cls("", TagPattern.parse(text, inventory))
        return cls(first, TagPattern.parse(" ".join(rest), inventory))


class Absence:
    def __init__(self, explainer: Explainer, expected: Expected) -> None:
        self.explainer = explainer
        self.bench, self.tracer = explainer.bench, explainer.tracer
        self.grammar = self.bench.grammar
        self.word, self.key = explainer.word, explainer.key
        self.lemma, self.pattern = expected
        self.wanted = self.pattern.matches

    def reasons(self) -> list[str]:
        for rank, analysis in enumerate(self.explainer.analyses, 1):
            if analysis.source != "none" and self._fits(analysis):
                return [f"It is there: analysis {rank}, {analysis.lemma} {analysis.tag}."]
        for check in (self._for_taggers, self._no_such_tag, self._unreadable, self._in_tables, self._lost):
            if lines := list(check()):
                return lines
        return list(self._by_paradigms() if self.lemma else self._by_endings())

    def _fits(self, reading: Analysis | Proposal) -> bool:
        casing = self.bench.compiled.readings.casing(reading.reading)
        if self.lemma.istitle() and not reading.lemma.istitle() and casing == Casing.LOWER:
            return False  # a name is expected
        return self._is_expected_lemma(reading.lemma) and self.wanted(reading.tag)

    def _is_expected_lemma(self, lemma: str) -> bool:
        return not self.lemma or self.bench.key(lemma) == self.bench.key(self.lemma)

    def _has_cell(self, paradigm: Paradigm) -> bool:
        return bool(paradigm.matching({}, self.pattern, 1))

    def _offered(self) -> list[Proposal]:
        """By any transducer. Those that fit the word's capitals come first."""
        offered = filter(self._fits, self.explainer.proposals)
        return sorted(offered, key=lambda proposal: proposal.lacks_capitals)

    def _for_taggers(self) -> Iterator[str]:
        if any(map(self._fits, self.bench.analyzer.candidates(self.word, True))):
            yield "Only taggers see it: it has a hidden feature, or is a name only inside a sentence."

    def _no_such_tag(self) -> Iterator[str]:
        allowed = self.pattern.allowed
        if any(map(self.wanted, self.bench.analyzer.tags)) or self._paradigms():
            return
        yield "No paradigm or listed word has such a tag."
        if len(allowed) < 2:
            return
        for name in allowed:
            others = TagPattern({other: values for other, values in allowed.items() if other != name})
            tags = filter(others.matches, self.bench.analyzer.tags)
            if values := sorted({tag.attributes.get(name, "none") for tag in tags}):
                yield f"With the rest as expected, {name} is only ever {', '.join(values)}."

    def _unreadable(self) -> Iterator[str]:
        if len(self.key) > MAX_WORD_LENGTH:
            yield f"A token of over {MAX_WORD_LENGTH} characters is known only by its shape."
        elif not self._offered():
            letters = self.bench.compiled.spelling.letters + HYPHEN
            for character in dict.fromkeys(c for c in self.key if c not in letters):
                tables = "letters.tsv and spelling.tsv" if character.isalpha() else "words.tsv and shapes.tsv"
                yield f"{describe(character)} is not in the alphabet: see {tables}."

    def _in_tables(self) -> Iterator[str]:
        """What the rows that list the lemma give in place of the word."""
        if not self.lemma or any(proposal.part == "lexicon" for proposal in self._offered()):
            return
        words = [word for word in self.grammar.words if self._is_expected_lemma(word.lemma)]
        entries = self.bench.entries(self.lemma)
        forms = dict.fromkeys(word.form for word in words if self.wanted(word.tag))
        if self._offered() and not forms and not any(self._has_cell(entry.paradigm) for entry in entries):
            return  # another word with the same lemma is meant
        if words:
            yield f"words.tsv lists {self.lemma}, and has {listing(forms, SHOWN) or 'no form'} with this tag."
        for entry in entries:
            yield from self._in_entry(entry)
        if words or entries:
            yield from self._remedies(self._attempts())

    def _in_entry(self, entry: Entry) -> Iterator[str]:
        lexeme, row = Lexeme.of(entry), row_name(entry.row)
        if forms := self.tracer.table(lexeme, self.pattern):
            yield from self._instead(f"{lexeme} ({row})", lexeme, forms)
        elif self._has_cell(entry.paradigm):
            yield f"{lexeme} is listed ({row}), but its features or exceptions rule that out."
        else:
            yield f"{lexeme} is listed ({row}), but its paradigm has no such cell."

    def _lost(self) -> Iterator[str]:
        """A transducer offers the reading, and the cascade drops it."""
        lost = self._offered()
        if not lost:
            return
        proposal, best = lost[0], self.explainer.analyses[0]
        origin = self.bench.compiled.origin(proposal.reading)
        lexeme = origin and self.bench.lexeme_of(proposal.lemma, origin)
        yield f"{PART_NAMES[proposal.part]} offers it, as {lexeme or proposal.lemma}."
        winner = f"{self.bench.lexeme(best) or best.lemma} ({self.explainer.place(best)})"
        if proposal.lacks_capitals:
            yield f"But that matches only a word written with capitals, which {self.word} is not."
            return
        if best.source not in UNLISTED_SOURCES:
            yield f"But it is not asked, since {winner} answers first."
        elif self.bench.analyzer.cascade.is_claimed(text_key(proposal.lemma), proposal.reading):
            yield f"But this lemma is known in another paradigm or with other marks, and {winner} wins."
        elif best.source == "acquired":
            yield f"But acquisition gave this form to {winner}."
        else:
            yield f"But it is dropped, as far less likely than {winner}: see the paradigm's prior and tails."
        if lexeme:
            yield f"To have it, add to lexicon.tsv: {_row(lexeme)}"

    def _by_paradigms(self) -> Iterator[str]:
        attempts = self._attempts()
        if right := self._successes(attempts):
            yield f"{self.lemma} is not listed, and {self._not_guessed(right[0].paradigm, right[0].marks)}."
        elif not attempts:
            yield f"{self.lemma} is not listed, and fits no paradigm that has such a cell."
            yield "List the word in words.tsv, or give its stem in lexicon.tsv."
            return
        else:
            yield f"No paradigm makes {self.key} from {self.lemma}. The nearest:"
            plain = [lexeme for lexeme in attempts if not lexeme.marks] or list(attempts)
            plain.sort(key=lambda lexeme: -max(map(self._nearness, attempts[lexeme])))
            for lexeme in plain[:SHOWN]:
                yield from self._instead(str(lexeme), lexeme, attempts[lexeme], 1)
        yield from self._remedies(attempts)

    def _by_endings(self) -> Iterator[str]:
        """With no lemma to start from, the word is cut where an ending of such a cell would begin."""
        spell = self.grammar.alphabet.spell
        endings: dict[str, None] = {}
        reasons: dict[str, int] = {}
        for paradigm in self._paradigms():
            for tag, cell in paradigm.matching({}, self.pattern):
                prefix, suffix = spell(cell.affix.prefix), spell(cell.affix.suffix)
                endings[affix_name(cell.affix, self.grammar.alphabet)] = None
                stem = self.key.removeprefix(prefix).removesuffix(suffix)
                if stem and prefix + stem + suffix == self.key:
                    reasons[self._cut_fails(paradigm, stem, tag)] = len(stem)
        if reasons:
            yield from sorted(reasons, key=reasons.__getitem__)[:SHOWN]
        elif endings:
            yield f"No such cell has an ending that fits. They have {listing(endings, 12)}."
        else:
            yield f"Only listed words have such a tag, and {self.key} is not listed with it."
        yield "With a lemma in --expect, each paradigm and mark is tried."

    def _cut_fails(self, paradigm: Paradigm, stem: str, tag: Tag) -> str:
        cells = [(own, cell) for own, cell in paradigm.matching({}, self.pattern) if own == tag]
        forms = self.tracer.forms_of(Lexeme("", paradigm), self.grammar.alphabet.encode(stem), cells)
        if self._has_word(forms):
            return f"The stem {stem} would give it, but {self._not_guessed(paradigm, ())}."
        made = " or ".join(form.text for form in forms)
        return f"In {paradigm.name}, the rules make {made} from the stem {stem}."

    def _paradigms(self) -> list[Paradigm]:
        """Those with a cell that has the expected tag, commonest first."""
        fitting = filter(self._has_cell, self.grammar.word_paradigms)
        return sorted(fitting, key=lambda paradigm: -paradigm.prior)

    def _attempts(self) -> dict[Lexeme, list[Form]]:
        """The expected cells of the lemma in each paradigm. If need be, with each single mark."""
        marks = self.grammar.entry_reader.known_marks.names - self.grammar.paradigms.keys()
        plain = [Lexeme(self.lemma, paradigm) for paradigm in self._paradigms()]
        attempts = self._expected_forms(plain)
        listed = {entry.paradigm for entry in self.bench.entries(self.lemma)}
        if listed or not self._successes(attempts):
            for lexeme in plain:
                if lexeme.paradigm in listed or (lexeme in attempts and not self._has_word(attempts[lexeme])):
                    marked = [lexeme._replace(marks=(mark,)) for mark in sorted(marks - lexeme.switches)]
                    attempts |= self._expected_forms(marked)
        return dict(sorted(attempts.items(), key=lambda item: item[0].paradigm not in listed))

    def _expected_forms(self, lexemes: list[Lexeme]) -> dict[Lexeme, list[Form]]:
        return {lexeme: forms for lexeme in lexemes if (forms := self.tracer.table(lexeme, self.pattern))}

    def _successes(self, attempts: dict[Lexeme, list[Form]]) -> list[Lexeme]:
        return [lexeme for lexeme, forms in attempts.items() if self._has_word(forms)]

    def _remedies(self, attempts: dict[Lexeme, list[Form]]) -> Iterator[str]:
        if right := self._successes(attempts):
            yield "Any of these rows in lexicon.tsv would give it:"
            yield from (INDENT + _row(lexeme) for lexeme in right[:SHOWN])
        else:
            yield "No paradigm or single mark gives it: add a rule, a variant or an exception."

    def _instead(self, name: str, lexeme: Lexeme, forms: list[Form], most: int = SHOWN) -> Iterator[str]:
        distinct = {form.text: form for form in reversed(forms)}
        for form in sorted(distinct.values(), key=self._nearness, reverse=True)[:most]:
            yield f"{name} gives {form.text} as {form.tag}:"
            yield from (INDENT + line for line in self.explainer.steps(lexeme, form))

    def _has_word(self, forms: list[Form]) -> bool:
        return any(self.bench.key(form.text) == self.key for form in forms)

    def _nearness(self, form: Form) -> float:
        return SequenceMatcher(None, form.text, self.key).ratio()

    def _not_guessed(self, paradigm: Paradigm, marks: Marks) -> str:
        if not paradigm.prior:
            return f"{paradigm.name} is never guessed, since its prior is 0 ({paradigm.place})"
        row = " ".join(["tails", *marks])
        if marks not in paradigm.tails:
            return f"{paradigm.name} has no row '{row}' to guess it by ({paradigm.place})"
        return f"the row '{row}' of {paradigm.name} does not permit its stem ({paradigm.place})"


def _row(lexeme: Lexeme) -> str:
    marks = f", marks {' '.join(lexeme.marks)}" if lexeme.marks else ""
    return f"lemma {lexeme.paradigm.written(lexeme.lemma)}, paradigm {lexeme.paradigm.name}{marks}"
