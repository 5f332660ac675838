"""Slot grammars against brute force, and against themselves by other ways: exported, added and acquired."""

import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import Analyzer
from morphfst.acquisition.acquire import Acquirer
from morphfst.compiler.build import Compiler
from morphfst.compiler.export import export
from morphfst.grammar import paradigms
from morphfst.grammar.reader import Sources, read_grammar, read_sources
from morphfst.grammar.tables import Mistakes, Table
from tests.morphfst.compiler.test_export import by_openfst
from tests.morphfst.compiler.test_recipes import ANALYSES, FORMS
from tests.morphfst.recipes import RECIPES

LONGEST = 4  # letters after the stem
SLOTS = ["s0", "s1", "s2"]
FEATURES = ["Case=Nom", "Case=Gen", "Number=Sing", "Number=Plur"]
# An affix, its feature, what it requires, and its weight.
MORPHEMES = st.tuples(
    st.sampled_from(["", "a", "b", "ab"]),
    st.sampled_from(FEATURES),
    st.sampled_from(["", "", "", *FEATURES]),
    st.integers(1, 3),
)


@st.composite
def graphs(draw):
    """Each slot has morphemes and what may follow. Only a slot with no empty morpheme leads back."""
    slots = {}
    for place, name in enumerate(SLOTS):
        morphemes = draw(st.lists(MORPHEMES, min_size=1, max_size=3))
        following = SLOTS if all(affix for affix, *_ in morphemes) else SLOTS[place + 1 :]
        slots[name] = morphemes, ["end", *draw(st.lists(st.sampled_from([*following, "end"]), max_size=2))]
    return slots


def compiled(slots):
    rows = [["cell", "k", *slots], ["tag", "NOUN"], ["lemma", "0"]]
    rows.append(["then", "s0", *("; ".join(then) for _, then in slots.values())])
    for place, (morphemes, _) in enumerate(slots.values()):
        for affix, feature, required, weight in morphemes:
            rows.append([feature, "", *[""] * place, f"{affix or 0} {weight}{required and ' if '}{required}"])
    tables = {
        "letters": [["class", "letters"], ["Any", "a b k"]],
        "lexicon": [["lemma", "paradigm"], ["k", "k"]],
        "paradigms/k": rows,
    }
    mistakes = Mistakes()
    sources = Sources({"code": "xx"}, {name: Table(name, cells) for name, cells in tables.items()})
    grammar = read_grammar(sources, mistakes)
    data = Compiler(grammar, mistakes).lexicon_only([], grammar.entries)
    mistakes.raise_if_any()
    return Analyzer.from_bytes(data)


def by_brute_force(slots):
    """The probability of each tag of each short word."""
    found = defaultdict(lambda: defaultdict(float))

    def permitted(name, features):
        return [m for m in slots[name][0] if m[2] in ("", *map("=".join, features.items()))]

    def walk(choices, word, features, share):
        choices = [name for name in choices if name == "end" or permitted(name, features)]
        for name in choices if len(word) <= 1 + LONGEST else ():
            if name == "end":
                found[word]["|".join(sorted(map("=".join, features.items())))] += share / len(choices)
                continue
            total = sum(weight for *_, weight in permitted(name, features)) * len(choices)
            for affix, feature, _, weight in permitted(name, features):
                walk(
                    slots[name][1],
                    word + affix,
                    features | dict([feature.split("=")]),
                    share * weight / total,
                )

    walk(["s0"], "k", {}, 1.0)
    return found


@settings(derandomize=True, deadline=None, max_examples=40)
@given(slots=graphs(), few_cells=st.sampled_from([0, paradigms.FEW_CELLS]))
def test_any_graph_gives_the_tags_and_odds_of_its_paths(slots, few_cells):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paradigms, "FEW_CELLS", few_cells)
        analyzer, expected = compiled(slots), by_brute_force(slots)
    for word in (
        "k" + "".join(ending) for size in range(LONGEST + 1) for ending in product("ab", repeat=size)
    ):
        found = {a.feats: a.probability for a in analyzer.analyze(word) if a.source != "none"}
        total = sum(expected[word].values())
        assert found == pytest.approx({tag: share / total for tag, share in expected[word].items()}, rel=1e-4)
    generated = {(form.form, form.feats) for form in analyzer.generators.generate("k", "Case=Gen", 3000)}
    short = {(word, tag) for word in expected for tag in expected[word] if len(word) < 3 and "Gen" in tag}
    assert {pair for pair in generated if len(pair[0]) < 3} == short


def test_size_follows_the_rows_and_not_their_product():
    def chain(length):
        names = [f"s{place}" for place in range(length)]
        morphemes = [(affix, "Case=Nom", "", 1) for affix in ("", "a", "b", "ab", "ba", "bb", "aa")]
        return compiled(
            {name: (morphemes, [then]) for name, then in zip(names, [*names[1:], "end"], strict=True)}
        )

    assert len(chain(24).data) < 3 * len(chain(12).data)


def recipe_words(name):
    forms = [row.split()[3:] for row in FORMS.strip().split("\n") if row.split()[0] == name]
    others = [row.split()[1] for row in ANALYSES.strip().split("\n") if row.split()[0] == name]
    return [*(form for row in forms for form in row), *others]


@pytest.mark.parametrize("name", RECIPES)
@pytest.mark.parametrize("part", ["lexicon", "guesser"])
def test_export_gives_the_same_lemmas_and_features(load, name, part):
    analyzer = load(name, **{"guesser" if part == "lexicon" else "lexicon": False})
    lookup = analyzer.compiled.lookup(analyzer.cascade, with_compounds=False)
    words = [word for word in [*recipe_words(name), "bene", "evki", "yapır", "schul"] if word.isalpha()]
    words = [word for word in words if set(word.lower()) <= set(analyzer.spelling.letters) and word != "bana"]
    exported = by_openfst(lambda file_format: export(analyzer.compiled, part, file_format), words, None)
    for word in words:
        analyses = [
            a for a in lookup.analyses(word, 0, False) if (a.source == "guesser") == (part == "guesser")
        ]
        expected = {
            tuple(frozenset([w.entry_lemma, w.upos, *w.feats.split("|")]) - {"_"} for w in a.words or [a])
            for a in analyses
        }
        found = {
            tuple(
                frozenset(re.sub(r"Der/\w+\+", "", piece + "+").split("+")[:-1])
                for piece in output.split("#")
            )
            for output in exported[word]
        }
        assert found >= expected, word
        if (
            part == "lexicon"
        ):  # guesses of different entries may be one analysis, and listed words are guessed too
            assert found == expected, word


@pytest.mark.parametrize("name", sorted(RECIPES.keys() - {"german", "doubling", "both-halves"}))
def test_added_rows_give_what_the_lexicon_gives(load, write_grammar, name):
    def described(analyses):
        return {(a.form, *((w.form, w.lemma, w.tag) for w in a.words or [a])) for a in analyses}

    folder = write_grammar(name)
    table = (folder / "lexicon.tsv").rename(folder.parent / f"{name}.tsv")
    added, listed = Analyzer.load(folder, add=table), load(name)
    for word in recipe_words(name):
        if listed.analyze(word)[0].source == "lexicon":
            assert described(added.analyze(word)) == described(listed.analyze(word))
            assert (added.analyze(word)[0].source, added.split(word)) == ("lexicon", listed.split(word))
    lemma = next(listed.table("lexicon").rows("lemma")).get("lemma")
    assert {form.form for form in added.generate(lemma)} == {form.form for form in listed.generate(lemma)}


def test_an_added_verb_keeps_its_separable_prefix_outside(load, tmp_path):
    (tmp_path / "own.tsv").write_text("lemma\tparadigm\naufhorchen\tmachen\n", "utf-8")
    (best,) = load("german").adding(tmp_path / "own.tsv").analyze("aufgehorcht")
    assert (best.lemma, best.source) == ("aufhorchen", "lexicon")


@pytest.mark.parametrize(
    ("name", "text", "lemma", "paradigm"),
    [
        ("agglutination", "okul okulda okullar okullarım okuldaki okuldaydı", "okul", "ev"),
        ("stems", "laudō laudāvī laudāvit laudātum", "laudō", "amō"),
        ("lemma-affixes", "mesti nemesa mesasi mesimo", "mesti", "dirbti"),
    ],
)
def test_acquisition_keeps_the_forms_of_a_word_together(small_folder, tmp_path, name, text, lemma, paradigm):
    (tmp_path / "text").write_text(f"{text} .\n" * 3, "utf-8")
    acquirer = Acquirer(read_sources(str(small_folder(name))))
    best = acquirer.acquire(acquirer.count([tmp_path / "text"]))[0]
    assert (best.lemma, best.paradigm.name) == (lemma, paradigm)
    assert len(best.forms) >= 4


def test_threads_agree_while_readings_are_added(small_folder):
    endings = product(["", "ler"], ["", "im"], ["de", "deki", "dekiler", "dekilerdeki"], ["", "ydi"])
    words = ["ev" + "".join(ending) for ending in endings] * 4
    alone, shared = (Analyzer.load(small_folder("agglutination")) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.analyze, words)) == alone.analyze_all(words)
