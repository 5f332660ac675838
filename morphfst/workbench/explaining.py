"""Why a word has its analyses: their paradigms, cells and rules, and the evidence for each rival entry."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from morphfst import Analysis
from morphfst.grammar.morphotactics import Morpheme
from morphfst.grammar.notation import format_features
from morphfst.grammar.tables import Row
from morphfst.grammar.words import WORD_TABLES
from morphfst.workbench.bench import Lexeme, Workbench
from morphfst.workbench.layout import aligned, listing, row_name
from morphfst.workbench.proposals import Proposer
from morphfst.workbench.tracing import Form, Tracer

FORMS_SHOWN = 10
INDENT = "    "


class Rival(NamedTuple):
    source: str
    probability: float


class Explainer:
    def __init__(self, bench: Workbench, word: str) -> None:
        self.bench = bench
        self.word = word
        self.key = bench.key(word)
        self.analyses = bench.analyzer.analyze(word)
        self.proposals = Proposer(bench.compiled).proposals(word)
        self.tracer = Tracer.of(bench.grammar)

    def explain(self, top: int) -> Iterator[str]:
        """The lines for the `top` likeliest analyses and entries."""
        if self.key != self.bench.analyzer.case.lower(self.word):
            yield f"{self.word} is read as {self.key}"
        if self.analyses[0].source == "none":
            yield f"{self.word} has no analysis; --expect tells why a reading is absent"
            return
        for rank, analysis in enumerate(self.analyses[:top], 1):
            words = " + ".join(f"{word.lemma}  {word.tag}" for word in analysis.words or [analysis])
            yield f"{rank}. {words}  {analysis.probability:.4f}  {analysis.source}"
            yield from (INDENT + line for line in self._derivation(analysis))
        if len(self.analyses) > top:
            yield f"and {len(self.analyses) - top} more, which --top shows"
        yield from self._rival_lines(top)

    def steps(self, lexeme: Lexeme, form: Form) -> list[str]:
        if form.underlying is None:
            return [f"{form.text} is an exception of this entry"]
        return aligned(self.tracer.history(form.underlying, lexeme.switches))

    def place(self, analysis: Analysis) -> str:
        """Where the tables give this analysis."""
        lexeme = self.bench.lexeme(analysis)
        if lexeme:
            unlisted = "acquired.tsv" if analysis.source == "acquired" else "guessed"
            return row_name(lexeme.entry.row) if lexeme.entry else unlisted
        if row := next(self._listing_rows(analysis), None):
            return row_name(row)
        return "listed" if analysis.source == "words" else "known by its shape"

    def _listing_rows(self, analysis: Analysis) -> Iterator[Row]:
        key, grammar = self.bench.key, self.bench.grammar
        for name in WORD_TABLES:
            for row in grammar.sources.table(name).rows("form", "tag"):
                forms = [key(form.strip()).rstrip(".") for form in row.get("form").split(";")]
                lemma = row.get("lemma") or analysis.lemma
                if self.key.rstrip(".") in forms and key(lemma) == key(analysis.lemma):
                    tags = grammar.inventory.expand(row.get("tag"))
                    if any(analysis.tag.attributes.items() <= tag.items() for tag in tags):
                        yield row

    def _derivation(self, analysis: Analysis) -> Iterator[str]:
        yield self.place(analysis)
        if lexeme := self.bench.lexeme(analysis):
            yield f"paradigm {lexeme.model} ({lexeme.paradigm.place})"
            origin = self.bench.compiled.origin(analysis.reading)
            if origin is None:
                yield f"{self.key} is an exception of this entry"
                return
            cell = self.bench.cell(origin)
            if origin.morphemes:
                yield from aligned(
                    [
                        self._morpheme_row(morpheme)
                        for morpheme in cell.morphemes
                        if morpheme.slot or morpheme.affix.has_letters or morpheme.features
                    ]
                )
            else:
                yield f"cell {format_features(dict(sorted(cell.features.items()))) or '(the only one)'}"
            lexeme = self._inflecting_part(lexeme)
            letters = self.key.translate(dict.fromkeys(map(ord, self.bench.compiled.endings.signs)))
            for stem in self.tracer.stems(lexeme):
                for form in self.tracer.forms_of(lexeme, stem, [(analysis.tag, cell)]):
                    if self.key.endswith(form.text) or letters.endswith(form.text):
                        yield from (INDENT + line for line in self.steps(lexeme, form))
                        return

    def _morpheme_row(self, morpheme: Morpheme) -> list[str]:
        affix = morpheme.affix.shown(self.bench.grammar.alphabet.show).removeprefix("~") or "0"
        return [
            f"slot {morpheme.slot}" if morpheme.slot else "cell",
            affix,
            format_features(dict(morpheme.features)),
        ]

    def _inflecting_part(self, lexeme: Lexeme) -> Lexeme:
        """Of an unlisted word, only the letters after the last hyphen or foreign sign inflect."""
        key, letters = self.bench.key(lexeme.lemma), self.bench.compiled.spelling.letters
        return lexeme if lexeme.entry else lexeme._replace(lemma=key[len(key.rstrip(letters)) :])

    def _rival_lines(self, top: int) -> Iterator[str]:
        rivals = sorted(self._rivals().items(), key=lambda item: -item[1].probability)[:top]
        if not rivals:
            return
        forms = {lexeme: self._commonest_forms(lexeme) for lexeme, _ in rivals}
        attested = self.bench.attested(set().union(*forms.values()))
        yield from ["", "Rival entries"]
        for lexeme, rival in rivals:
            yield f"{lexeme}  {rival.probability:.4f}  {rival.source}"
            is_counted = self.bench.folder or not lexeme.entry  # a compiled file has no counts for entries
            yield from (INDENT + line for line in _evidence(forms[lexeme], attested if is_counted else None))

    def _rivals(self) -> dict[Lexeme, Rival]:
        """The analyses' entries, then acquired ones that could give the word."""
        rivals: dict[Lexeme, Rival] = {}
        for analysis in self.analyses:
            if lexeme := self.bench.lexeme(analysis):
                source, so_far = rivals.get(lexeme, Rival(analysis.source, 0.0))
                rivals[lexeme] = Rival(source, so_far + analysis.probability)
        shown = set(map(self.bench.identity, rivals))
        for proposal in self.proposals:
            origin = self.bench.compiled.origin(proposal.reading)
            if origin and proposal.part == "acquired" and not proposal.lacks_capitals:
                lexeme = self.bench.lexeme_of(proposal.lemma, origin)
                if lexeme not in shown:
                    rivals[lexeme] = Rival("acquired, but lost this form", 0.0)
        return rivals

    def _commonest_forms(self, lexeme: Lexeme) -> list[str]:
        shares: dict[str, float] = defaultdict(float)
        for form in self.tracer.table(self._inflecting_part(lexeme)):
            shares[self.bench.key(form.text)] += form.cell.weight
        return sorted(shares, key=lambda text: -shares[text])


def _evidence(forms: list[str], attested: Counter[str] | None) -> Iterator[str]:
    if attested is None:
        yield f"forms     {listing(forms, FORMS_SHOWN)}"
        return
    seen = sorted(filter(attested.get, forms), key=lambda text: -attested[text])
    yield f"attested  {listing((f'{text} {attested[text]}' for text in seen), FORMS_SHOWN) or 'none'}"
    missing = [text for text in forms if not attested[text]]
    yield f"missing   {listing(missing, FORMS_SHOWN) or 'none'}"
