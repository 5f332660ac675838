"""The report's lexicon. It travels as data, and the page's script draws only the rows that are asked for."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from morphfst.workbench.bench import Lexeme, Workbench
from morphfst.workbench.page.markup import Html, data, element, join

SOURCES = ("lexicon", "acquired", "words")


class LexiconRow(NamedTuple):
    lemma: str
    paradigm: str  # for a word of words.tsv, its part of speech
    marks: str
    source: str
    tokens: float
    gloss: str
    forms: str  # `form tokens; form tokens`


def lexicon_rows(bench: Workbench, counts: Counter[str] | None) -> list[LexiconRow]:
    """Most frequent first. The evidence is that of acquired.tsv, or else that of the text's `counts`."""
    acquired = {Lexeme(entry.lemma, entry.paradigm, entry.marks): entry.forms for entry in bench.acquired}
    listed = {entry: bench.identity(Lexeme.of(entry)) for entry in bench.grammar.entries}
    evidence = acquired
    if counts and acquired.keys().isdisjoint(listed.values()):
        evidence = _listed_forms(bench, counts) | acquired
    rows = [
        _row(entry.lemma, key, "lexicon", entry.row.get("gloss"), evidence.get(key, {}))
        for entry, key in listed.items()
    ]
    taken = set(listed.values())
    rows += [
        _row(key.paradigm.written(key.lemma), key, "acquired", "", forms)
        for key, forms in acquired.items()
        if key not in taken
    ]
    words = defaultdict(list)
    for word in bench.grammar.words:
        words[word.lemma, word.tag.upos].append(word)
    for (lemma, upos), members in words.items():
        gloss = next(filter(None, (word.gloss for word in members)), "")
        forms = "; ".join(dict.fromkeys(word.form for word in members))
        rows.append(LexiconRow(lemma, upos, "", "words", 0, gloss, forms))
    return sorted(dict.fromkeys(rows), key=lambda row: -row.tokens)


def searchable(bench: Workbench, rows: list[LexiconRow]) -> Html:
    """The lexicon as a table, with the fields that filter it."""
    paradigms = [row.paradigm for row in rows if row.source != "words"]
    columns = ["lemma", "paradigm", "marks", "source", "tokens", "gloss", "forms seen or listed"]
    headers = (element("th", name, class_="number" if name == "tokens" else "") for name in columns)
    listing = element(
        "table", element("thead", element("tr", *headers)), element("tbody", id="entries"), class_="list"
    )
    search = Html('<input id="search" type="search" placeholder="Lemma, form or gloss" aria-label="Search">')
    sources = [source for source in SOURCES if any(row.source == source for row in rows)]
    choices = _choice("source", sources), _choice("paradigm", sorted(set(paradigms), key=str.lower))
    return join(
        [
            element("p", search, *choices, element("output", id="found"), class_="controls"),
            element("noscript", "The lexicon needs JavaScript."),
            element("div", listing, class_="scroll"),
            element("button", "Show more", id="more", type="button"),
            data({"rows": rows, "variants": bench.compiled.spelling.variants}, "lexicon-data"),
        ]
    )


def _choice(name: str, values: list[str]) -> Html:
    options = (element("option", value, value=value) for value in values)
    return element("select", element("option", f"any {name}", value=""), *options, id=name, aria_label=name)


def _row(lemma: str, key: Lexeme, source: str, gloss: str, forms: Mapping[str, float]) -> LexiconRow:
    commonest = sorted(forms.items(), key=lambda item: -item[1])
    seen = "; ".join(f"{form} {_rounded(tokens)}" for form, tokens in commonest)
    return LexiconRow(
        lemma, key.paradigm.name, " ".join(key.marks), source, _rounded(sum(forms.values())), gloss, seen
    )


def _rounded(tokens: float) -> float:
    """A form that rivals share gives each a fraction."""
    return round(tokens) if tokens > 0.95 else round(tokens, 2)


def _listed_forms(bench: Workbench, counts: Counter[str]) -> dict[Lexeme, dict[str, float]]:
    forms: dict[Lexeme, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for word, count in counts.items():
        for analysis in bench.analyzer.analyze(word):
            if analysis.source in ("lexicon", "words") and (lexeme := bench.lexeme(analysis)):
                forms[bench.identity(lexeme)][bench.key(word)] += count * analysis.probability
    return forms
