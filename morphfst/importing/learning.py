"""Gives an imported analyzer what it lacks, from raw text: weights, a guesser and an acquired lexicon."""

from array import array
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from morphfst.acquisition.acquire import UNSEEN_TOKENS, Acquirer
from morphfst.acquisition.hypotheses import Hypotheses
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.weights import mix, text_key
from morphfst.analyzer import Analyzer
from morphfst.compiler.acquired import build_acquired
from morphfst.compiler.build import Compiler
from morphfst.compiler.guesser import build_guesser
from morphfst.compiler.linking import link
from morphfst.errors import MorphError
from morphfst.grammar.acquired import AcquiredEntry
from morphfst.grammar.tables import Mistakes
from morphfst.grammar.words import WEIGHT_UNIT
from morphfst.importing.government import governed_cases
from morphfst.importing.homonyms import homonym_factors
from morphfst.importing.lexicon import category
from morphfst.importing.paradigms import induce_paradigms
from morphfst.importing.weighing import Frequencies, Lexeme, estimate, lexemes_of
from morphfst.loading import sources_of
from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text.files import FilePath
from morphfst.text.shapes import DEFAULT_SHAPES
from morphfst.tokenizer import Tokenizer, read_raw

SENTENCES = 40_000  # enough to see each adposition often
ATTESTED = 0.5  # tokens; a lexeme with fewer only shares its forms with others


def learn(
    analyzer: Analyzer,
    paths: Sequence[FilePath],
    encoding: str = "utf-8",
    report: Callable[[str], None] = lambda line: None,
) -> bytes:
    """A compiled grammar, from one that `import_analyzer` made and the raw text in `paths`."""
    compiled = analyzer.compiled
    sources = sources_of(compiled)
    acquirer = Acquirer(sources, analyzer)
    counts = acquirer.count(paths, encoding)
    listed = Hypotheses(acquirer.grammar, compiled, "lexicon", acquirer.types(counts))
    if not listed.entry_count:
        raise MorphError(f"{compiled.name} knows no word of the raw text")
    lexemes = lexemes_of(listed)
    frequencies = estimate(listed, lexemes)
    attested = [lexemes[number] for number in np.flatnonzero(frequencies.tokens >= ATTESTED).tolist()]
    paradigms = induce_paradigms(attested, compiled.tags, frequencies.shares, compiled.spelling)
    parts = {"lexicon": _weighted_lexicon(compiled, lexemes, frequencies, WEIGHT_UNIT / counts.tokens)}
    small = compiled.spelling.small
    parts["lexicon"]["claims"] = [mix(text_key(small(each.lemma)), text_key(each.upos)) for each in attested]

    sources = sources._replace(
        tables={**sources.tables, **{f"paradigms/{each.name}": each.table for each in paradigms}}
    )
    grammar = Acquirer(sources, analyzer).grammar
    inflector = Compiler(grammar, Mistakes()).inflector
    parts["guesser"] = build_guesser(grammar, inflector)
    guessing = Analyzer.from_bytes(link(grammar, parts, compiled.provenance))
    sentences = (Tokenizer(guessing).sentences(read_raw(path, encoding)) for path in paths)
    sample = [words for each in sentences for words in islice(each, SENTENCES // len(paths))]
    lemma_weights = parts["lexicon"]["lemma_weights"]
    _weigh_government(lemma_weights, governed_cases(guessing, sample))
    guessing = Analyzer.from_bytes(link(grammar, parts, compiled.provenance))
    for key, factor in homonym_factors(guessing, sample).items():
        lemma_weights[key] = lemma_weights.get(key, 1.0) * factor
    entries = Acquirer(sources, guessing).acquire(counts) if paradigms else []
    # The analyzer's own lemmas only teach the guesser what a lemma of each paradigm looks like.
    known = [
        AcquiredEntry(lemma, grammar.paradigms[each.name], (), 0.0, {})
        for each in paradigms
        for lemma in each.lemmas
    ]
    if known:
        parts["acquired"] = build_acquired([*known, *entries], inflector, set(range(len(known))))
    report(
        f"Weighed {len(attested):,} lemmas of the imported analyzer, found {len(paradigms):,} paradigms in "
        f"them, and acquired {len(entries):,} further entries."
    )
    return link(grammar, parts, compiled.provenance)


def _weighted_lexicon(
    compiled: CompiledGrammar, lexemes: list[Lexeme], frequencies: Frequencies, unit: float
) -> Contents:
    """The part as it was compiled, with shares that suit a lemma which the text lacks, and the others' odds.

    `unit` is the weight of a word that was seen once.
    """
    contents = compiled.contents
    readings = contents["readings"]
    shares = (UNSEEN_TOKENS * unit * frequencies.shares)[np.asarray(readings["tags"])].astype(np.float32)
    shapes = len(DEFAULT_SHAPES) + len(contents["shapes"])
    shares[:shapes] = readings["shares"][:shapes]
    odds = (frequencies.tokens / UNSEEN_TOKENS + 1) / frequencies.totals
    categories = list(map(category, compiled.tags))
    lemma_weights = {
        mix(key, each): weight
        for lexeme, weight in zip(lexemes, odds.tolist(), strict=True)
        for key in [text_key(lexeme.lemma)]
        for each in {text_key(lexeme.upos), *map(categories.__getitem__, lexeme.tags)}
    }
    return {
        **readings,
        "transducer": contents["transducers"]["lexicon"],
        "generator": contents["generators"]["lexicon"],
        "arcs": contents["arcs"]["lexicon"],
        "bases": [],
        "tag_list": compiled.tags,
        "shares": shares,
        "sizes": array("i", [1] * len(shares)),
        "kind_names": [[]] * len(shares),
        "lemma_weights": lemma_weights,
    }


def _weigh_government(lemma_weights: dict[int, float], governed: dict[str, dict[str, float]]) -> None:
    """Shares each adposition's weight among those of the cases that its row allows."""
    for lemma, cases in governed.items():
        keys = {mix(text_key(lemma), category(Tag("ADP", hidden=f"Case={case}"))): case for case in cases}
        shares = {key: cases[case] for key, case in keys.items() if key in lemma_weights}
        for key, share in shares.items():
            lemma_weights[key] *= len(shares) * share / sum(shares.values())
