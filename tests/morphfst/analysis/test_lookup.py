import math
import pickle
from array import array
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from io import BytesIO
from itertools import accumulate

import pynini
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import Analyzer
from morphfst.analysis.hits import Hits
from morphfst.analysis.lines import LineWriter
from morphfst.analysis.marks import FIRST_MARK
from morphfst.analysis.transducer import Transducer
from morphfst.analysis.weights import WeightTable, build_table, class_key, mix, text_key
from morphfst.compiler import part_builder
from morphfst.compiler.actions import Separation
from morphfst.compiler.build import Build
from morphfst.compiler.flatten import flatten
from morphfst.compiler.guesser import build_guesser
from morphfst.compiler.machines import FIRST_LABEL, Builder, acceptor, list_arcs
from morphfst.compiler.slots import choose_bases
from morphfst.text.wordlists import word_on
from tests.printing import printed

seeded = settings(derandomize=True, deadline=None, max_examples=60)
PIECES = {
    "czech": [
        "k",
        "r",
        "ř",
        "ch",
        "c",
        "h",
        "š",
        "z",
        "e",
        "ě",
        "a",
        "ou",
        "ami",
        "em",
        "žen",
        "škol",
        "ruk",
    ],
    "turkish": ["ev", "ok", "t", "l", "a", "ler", "lar", "dan", "den", "tan", "ü"],
    "tagalog": ["s", "ng", "um", "u", "a", "ma", "pa", "in", "r", "d", "ami", "lat"],
}
NAMED_WORDS = st.one_of(
    st.tuples(st.just(name), st.lists(st.sampled_from(pieces), min_size=1, max_size=5).map("".join))
    for name, pieces in PIECES.items()
)


def by_composition(machine, word):
    """The heaviest path to each lemma and reading."""
    found = {}
    paths = pynini.compose(acceptor([word]), machine).paths(output_token_type="byte")
    while not paths.done():
        labels = [label for label in paths.olabels() if label]
        lemma = "".join(chr(label) for label in labels if label < FIRST_MARK)
        key = lemma, sum(label - FIRST_LABEL for label in labels if label >= FIRST_LABEL)
        found[key] = max(found.get(key, 0), math.exp(-float(paths.weight())))
        paths.next()
    return found


def by_lookup(arrays, word):
    hits = Hits(5000)
    hits.read(word, word)
    Transducer(**arrays, first_reading=0, reading_count=10**6).look_up(hits)
    hits.drop_repeats(0)
    found = {(lemma, reading): weight for lemma, reading, weight in hits.found()}
    assert len(found) == hits.count
    return found


@pytest.fixture(scope="module")
def guessers(small_folder):
    """pynini's machine before it is rearranged for lookup, and the arrays that lookup gets."""

    def build(name):
        compiler, machines = Build(str(small_folder(name))).compiler, []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(
                part_builder, "list_arcs", lambda machine: machines.append(machine) or list_arcs(machine)
            )
            arrays = build_guesser(compiler.grammar, compiler.inflector)["transducer"]
        return machines[0], arrays

    return cache(build)


@seeded
@given(named=NAMED_WORDS)
def test_guesser_lookup_equals_composition(guessers, named):
    machine, arrays = guessers(named[0])
    assert by_lookup(arrays, named[1]) == pytest.approx(by_composition(machine, named[1]), rel=1e-4)


LETTERS = "abš"  # the first and last share a bit in signatures
TEXTS = st.text(LETTERS, max_size=3)
ENTRIES = st.lists(st.tuples(TEXTS, TEXTS, TEXTS, st.integers(0, 3), st.floats(0.1, 9)), min_size=1)
LOOPS = st.dictionaries(st.sampled_from(LETTERS), st.tuples(TEXTS, st.sampled_from([1, 0.5])))


@settings(seeded, max_examples=200)
@given(ENTRIES, LOOPS, st.booleans(), TEXTS)
def test_lookup_in_any_machine_equals_composition(entries, loops, endings_first, prefix):
    """A loop copies or rewrites a letter, anywhere in the stem. An entry ends the stem, and has an ending."""
    builder = Builder()
    for letter, (text, weight) in loops.items():
        state = builder.state()
        builder.arc(builder.start, ord(letter), ord((text or letter)[0]), state, weight)
        builder.arc(builder.path(state, "", text[1:]), 0, 0, builder.start)
    for stem, lemma, ending, reading, weight in entries:
        state = builder.state()
        builder.arc(builder.path(builder.start, stem, lemma), 0, FIRST_LABEL + reading, state, weight)
        builder.fst.set_final(builder.path(state, ending, ""))
    arrays = flatten(Separation(list_arcs(builder.fst), bool(loops), endings_first))
    for start, (stem, _, ending, _, _) in (("", entries[0]), (2 * prefix, entries[-1])):
        word = start + stem + ending
        assert by_lookup(arrays, word) == pytest.approx(by_composition(builder.fst, word), rel=1e-4)


@seeded
@given(named=NAMED_WORDS, case=st.sampled_from([str.lower, str.capitalize]), lexicon=st.booleans())
def test_every_analysis_generates_its_form(load, named, case, lexicon):
    analyzer, word = load(named[0], lexicon=lexicon), case(named[1])
    analyses = analyzer.analyze(word)
    assert sum(a.probability for a in analyses) == pytest.approx(1)
    assert [a.probability for a in analyses] == sorted((a.probability for a in analyses), reverse=True)
    assert len({(a.lemma, a.tag) for a in analyses}) == len(analyses)
    for analysis in analyses:
        if analysis.source != "none":
            forms = analyzer.generate(analysis.lemma, str(analysis.tag))
            assert word.lower() in [form.form.lower() for form in forms], analysis


@seeded
@given(st.lists(st.text(max_size=8) | NAMED_WORDS.map(lambda named: named[1].title()), max_size=4))
def test_printed_lines_are_the_analyses(load, words):
    words = ["".join(word.split()) or "x" for word in words]
    rows = [line.split("\t") for line in printed(load("czech"), words).decode().split("\n")[:-1]]
    analyses = [analysis for word in words for analysis in load("czech").analyze(word)]
    assert [[*row[:4], row[5]] for row in rows] == [
        [a.form, a.lemma, a.upos, a.feats, a.source] for a in analyses
    ]
    assert [float(row[4]) for row in rows] == pytest.approx([a.probability for a in analyses], abs=1e-4)


@pytest.mark.parametrize(
    ("word", "lemma", "source"),
    [
        ("Na", "na", "words"),
        ("atd", "atd", "abbreviation"),
        ("OSN", "OSN", "abbreviation"),
        ("20-ti", "20", "number"),
        ("PRAZE", "Praha", "lexicon"),
        ("Olze", "Olha", "acquired"),
        ("školami", "škola", "acquired"),
        ("USB-hradem", "USB-hrad", "lexicon"),
        ("sovami", "sova", "guesser"),
        ("?!", "?!", "shape"),
    ],
)
def test_the_cascade(load, word, lemma, source):
    best = load("czech").analyze(word)[0]
    assert (best.form, best.lemma, best.source) == (word, lemma, source)


def test_names_need_their_capital_and_their_lemmas_have_one(load):
    assert "PROPN" not in [a.upos for word in ("praze", "osn") for a in load("czech").analyze(word)]
    assert {a.lemma for a in load("czech").analyze("Ře") if a.upos == "PROPN"} == {"Ra", "Řa"}


def test_hidden_features_reach_only_taggers(load):
    assert [a.tag.hidden for a in load("czech").analyze("na")] == ["_"]
    assert [a.tag.hidden for a in load("czech").candidates("na")] == ["Case=Acc", "Case=Loc"]


def test_longest_ending(load):
    assert {a.lemma for a in load("czech").analyze("lesem")} > {"les"}
    assert [(a.lemma, a.stem_end) for a in load("czech", longest_ending=True).analyze("lesem")] == [
        ("les", 3)
    ]


def test_threads_and_copies_agree(load):
    analyzer, words = load("czech"), ["mouše", "Sovou", "lesem"] * 30
    expected = analyzer.analyze_all(words)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyzer.analyze, words)) == expected
    assert pickle.loads(pickle.dumps(analyzer)).analyze_all(words) == expected
    assert Analyzer.from_bytes(analyzer.data).analyze_all(words) == expected


@seeded
@given(st.dictionaries(st.text(min_size=1).map(text_key), st.floats(1, 9, width=32)))
def test_a_weight_table_is_a_dictionary(weights):
    table = WeightTable(build_table(weights))
    assert {key: table.get(key) for key in weights} == weights
    assert table.get(class_key("absent", [])) == 0


def test_model_words_have_keys_of_their_own():
    assert len({mix(text_key(word), class_key(word, [])) for word in ("žena", "hrad")}) == 2


@seeded
@given(
    st.lists(st.text("ženaŽ -1\t", max_size=5) | st.sampled_from(["ženou", "a" * 100, "a" * 101]), max_size=5)
)
def test_plain_lines_print_as_any_other_word_does(load, lines):
    LineWriter(load("czech").new_lookup(), file := BytesIO()).write("".join(f"{line}\n" for line in lines))
    assert file.getvalue() == printed(load("czech"), filter(None, map(word_on, lines)))


@seeded
@given(st.lists(st.sets(st.integers(0, 9)), max_size=400))
def test_rows_of_a_sparse_table_get_slots_of_their_own(rows):
    symbols = array("q", [symbol for row in rows for symbol in sorted(row)])
    bases = array("q", [0]) * len(rows)
    choose_bases(array("q", accumulate(map(len, rows), initial=0)), symbols, 10, bases)
    slots = [base + symbol for base, row in zip(bases, rows, strict=True) for symbol in row]
    assert len(set(slots)) == len(slots)
    assert len(set(bases) - {0}) == sum(map(bool, rows))
