"""The report: one HTML page that needs no other file and no network."""

import base64
import hashlib
import os
from collections import Counter

from morphfst.text.files import read_bytes
from morphfst.workbench.bench import Workbench
from morphfst.workbench.coverage import measure_coverage
from morphfst.workbench.page.curve import curve
from morphfst.workbench.page.grammar_parts import paradigms, rules
from morphfst.workbench.page.lexicon import LexiconRow, lexicon_rows, searchable
from morphfst.workbench.page.markup import Html, element, join, table
from morphfst.workbench.tracing import Tracer

LISTED_WORDS = 50  # of the unknown words, and of the doubtful entries


def write_page(bench: Workbench, counts: Counter[str] | None = None) -> bytes:
    """`counts` are the tokens of a raw text, for the coverage."""
    options, tracer = bench.compiled.options, Tracer.of(bench.grammar)
    name = str(options.get("name") or bench.compiled.code)
    rows = lexicon_rows(bench, counts)
    parts = {
        "Paradigms": paradigms(bench, tracer, rows),
        "Rules": rules(bench, tracer),
        "Coverage": _coverage(bench, counts, rows),
        "Lexicon": searchable(bench, rows),
    }
    style, script = _asset("report.css"), _asset("report.js")
    policy = f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    head = element(
        "head",
        Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        Html(f'<meta http-equiv="Content-Security-Policy" content="{policy}">'),
        element("title", f"{name}: grammar report"),
        element("style", style),
    )
    body = element(
        "body",
        element("nav", element("b", name), *(element("a", part, href=f"#{part.lower()}") for part in parts)),
        element(
            "main",
            element("h1", name),
            element("p", str(options.get("credit", ""))),
            _totals(bench, rows),
            *(element("section", element("h2", part), parts[part], id=part.lower()) for part in parts),
        ),
        element("script", script),
    )
    return f"<!doctype html>\n{element('html', head, body, lang='en')}\n".encode(errors="replace")


def _totals(bench: Workbench, rows: list[LexiconRow]) -> Html:
    grammar = bench.grammar
    totals = {
        "paradigms": len(grammar.word_paradigms),
        "rules": len(grammar.rules),
        "tags": len({tag.printed for tag in bench.analyzer.tags}),
        "listed forms": len({word.form for word in grammar.words}),
        "lexicon entries": sum(row.source == "lexicon" for row in rows),
        "acquired entries": sum(row.source == "acquired" for row in rows),
    }
    items = (element("li", element("b", f"{count:,}"), name) for name, count in totals.items())
    return element("ul", *items, class_="totals")


def _coverage(bench: Workbench, counts: Counter[str] | None, rows: list[LexiconRow]) -> Html:
    if counts is None:
        seen = [(row.tokens, row.source == "lexicon") for row in rows if row.tokens]
        hint = "Give morphfst report a raw text to see its coverage, unknown words and doubtful entries."
        caption = "The entries' tokens in the text that the lexicon was acquired from."
        return join([curve(seen, caption), element("p", hint)])
    coverage = measure_coverage(bench, counts)
    lemmas = [(float(tokens), lemma in coverage.listed) for lemma, tokens in coverage.lemmas.items()]
    caption = "The nouns, names, adjectives, verbs and adverbs of the text, each word by its best analysis."
    sections = (section for section in coverage.sections(LISTED_WORDS) if section.rows)
    return join([curve(lemmas, caption), *(join([element("h3", s.title), table(s)]) for s in sections)])


def _asset(name: str) -> Html:
    return Html(read_bytes(os.path.join(os.path.dirname(__file__), name)).decode().replace("\r\n", "\n"))


def _digest(text: str) -> str:
    """The browser runs only the script and style that have these digests."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
