"""Why a word has its analyses: their paradigms, cells and rules, and the evidence for each rival entry."""

from collections import defaultdict
from collections.abc import Iterator

from morphfst import Analysis
from morphfst.grammar.notation import format_features
from morphfst.reports.layout import aligned, listing, row_name
from morphfst.reports.proposals import Proposer
from morphfst.reports.tracing import Form, Tracer
from morphfst.reports.workbench import Lexeme, Workbench

FORMS_SHOWN = 10
INDENT = "    "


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
        if self.key != self.word.lower():
            yield f"{self.word} is read as {self.key}"
        if self.analyses[0].source == "none":
            yield f"{self.word} has no analysis; --expect tells why a reading is absent"
            return
        for rank, analysis in enumerate(self.analyses[:top], 1):
            yield f"{rank}. {analysis.lemma}  {analysis.tag}  {analysis.probability:.4f}  {analysis.source}"
            yield from (INDENT + line for line in self._derivation(analysis))
        if len(self.analyses) > top:
            yield f"and {len(self.analyses) - top} more, which --top shows"
        if rivals := list(self._rivals().items())[:top]:
            yield from ["", "Rival entries"]
        for lexeme, (source, share) in rivals:
            yield f"{lexeme}  {share:.4f}  {source}"
            yield from (INDENT + line for line in self._evidence(lexeme))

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
        for name in ("words", "top"):
            for row in self.bench.grammar.sources.table(name).rows("form", "tag"):
                forms = [self.bench.key(form.strip()).rstrip(".") for form in row.get("form").split(";")]
                lemma = self.bench.key(row.get("lemma") or analysis.lemma)
                if self.key.rstrip(".") in forms and lemma == self.bench.key(analysis.lemma):
                    tags = self.bench.grammar.inventory.expand(row.get("tag"))
                    if any(analysis.tag.attributes.items() <= tag.items() for tag in tags):
                        return row_name(row)
        return "listed" if analysis.source == "words" else "known by its shape"

    def _derivation(self, analysis: Analysis) -> Iterator[str]:
        yield self.place(analysis)
        if lexeme := self.bench.lexeme(analysis):
            yield f"paradigm {lexeme.model} ({lexeme.paradigm.place})"
            origin = self.bench.compiled.origin(analysis.reading)
            if origin is None:
                yield f"{self.key} is an exception of this entry"
                return
            cell = lexeme.paradigm.cells[origin.cell]
            features = dict(sorted(cell.features.items()))
            yield f"cell {format_features(features) or '(the only one)'}"
            lexeme = self._inflecting_part(lexeme)
            for stem in self.tracer.stems(lexeme):
                for form in self.tracer.forms(lexeme, stem, lambda tag: tag.printed == analysis.tag):
                    if form.cell is cell and self.key.endswith(form.text):
                        yield from (INDENT + line for line in self.steps(lexeme, form))
                        return

    def _inflecting_part(self, lexeme: Lexeme) -> Lexeme:
        """Of an unlisted word, only the letters after the last hyphen or foreign sign inflect."""
        key, letters = self.bench.key(lexeme.lemma), self.bench.compiled.spelling.letters
        return lexeme if lexeme.entry else lexeme._replace(lemma=key[len(key.rstrip(letters)) :])

    def _rivals(self) -> dict[Lexeme, tuple[str, float]]:
        """The analyses' entries with their probabilities, then acquired ones that could give the word."""
        rivals: dict[Lexeme, tuple[str, float]] = {}
        for analysis in self.analyses:
            if lexeme := self.bench.lexeme(analysis):
                source, share = rivals.get(lexeme, (analysis.source, 0.0))
                rivals[lexeme] = source, share + analysis.probability
        shown = {(self.bench.key(lexeme.lemma), *lexeme[1:3]) for lexeme in rivals}
        for proposal in self.proposals:
            origin = self.bench.compiled.origin(proposal.reading)
            if origin and proposal.part == "acquired" and not proposal.lacks_capitals:
                lexeme = Lexeme(proposal.lemma, self.bench.paradigm(origin), origin.marks)
                if lexeme[:3] not in shown:
                    rivals[lexeme] = "acquired, but lost this form", 0.0
        return dict(sorted(rivals.items(), key=lambda rival: -rival[1][1]))

    def _evidence(self, lexeme: Lexeme) -> Iterator[str]:
        shares: dict[str, float] = defaultdict(float)
        for form in self.tracer.table(self._inflecting_part(lexeme)):
            shares[self.bench.key(form.text)] += form.cell.weight
        commonest = sorted(shares, key=lambda text: -shares[text])
        attested = self.bench.attested
        if not attested or (lexeme.entry and not self.bench.folder):
            yield f"forms     {listing(commonest, FORMS_SHOWN)}"
            return
        seen = sorted(filter(attested.get, commonest), key=lambda text: -attested[text])
        yield f"attested  {listing((f'{text} {attested[text]}' for text in seen), FORMS_SHOWN) or 'none'}"
        missing = [text for text in commonest if not attested[text]]
        yield f"missing   {listing(missing, FORMS_SHOWN) or 'none'}"
