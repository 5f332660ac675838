"""The pipeline, on a Russian of a few words."""

import itertools
import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from morphfst import Analyzer, MorphError, Tag
from morphfst.acquisition.lending import with_lexicon_of
from morphfst.tokenizer import Tokenizer
from taggers import Inputs, Model, Settings, Tagger, train
from taggers.bitext.votes import Votes
from taggers.evidence.bitext import weighed_by_trust
from taggers.evidence.raw import sample_sentences
from taggers.evidence.transfer.word_order import nearness
from taggers.features.properties import word_key
from taggers.lattice import Lattice, Text

SUBJECTS = {"сова": "sova", "коза": "koza", "завод": "hrad", "мост": "stůl"}
OBJECTS = {"сову": "kozu", "козу": "kozu", "завод": "hrad", "мост": "most"}
NOM, ACC, VERB = Tag("NOUN", "Case=Nom"), Tag("NOUN", "Case=Acc"), Tag("VERB")


@pytest.fixture(scope="module")
def files(related, tmp_path_factory):
    folder = tmp_path_factory.mktemp("joined")
    pairs = random.Random(1).choices(list(itertools.product(SUBJECTS, OBJECTS)), k=600)
    texts = {
        "ru.txt": "".join(f"{s.capitalize()} видит {o}.\n" for s, o in pairs),
        "cs.txt": "".join(f"{SUBJECTS[s]} vidí {OBJECTS[o]}.\n" for s, o in pairs),
        "dictionary.tsv": "form\tlemma\ttag\nдома\tдома\tVERB\nмост\tмост\tVERB\n",
        "ru.conllu": "1\tкот\tкот\tINTJ\t_\t_\t_\t_\t_\t_\n2\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_\n\n" * 9,
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return Inputs(
        related / "grammar",
        raw=[folder / "ru.txt"],
        sources=[("cs", related / "cs.conllu")],
        bitexts=[("cs", folder / "cs.txt", folder / "ru.txt")],
        dictionaries=[folder / "dictionary.tsv"],
        annotated=[folder / "ru.conllu"],
    )


def only(files, *kinds):
    return Inputs(files.grammar, **{kind: getattr(files, kind) for kind in kinds})


def tagged(model, sentence):
    return Tagger(Model.from_bytes(model.to_bytes(), "model")).tag_words(sentence.split())


def cases(model, sentence="завод видит мост ."):
    return [word.tag.get("Case") for word in tagged(model, sentence)]


@pytest.mark.parametrize(
    "kinds",
    [
        ["sources"],
        ["sources", "raw"],
        ["sources", "bitexts"],
        ["sources", "raw", "dictionaries"],
        ["sources", "annotated"],
        ["sources", "raw", "bitexts", "dictionaries", "annotated"],
    ],
    ids="+".join,
)
def test_any_combination_tells_subject_from_object(files, kinds):
    assert cases(train(only(files, *kinds))) == ["Nom", None, "Acc", None]


@pytest.mark.parametrize("tagger", ["tnt", "wsabie", "hmm", "combined"])
def test_each_tagger_learns_from_the_joined_evidence(files, tagger):
    model = train(only(files, "sources", "raw", "bitexts"), Settings(tagger=tagger))
    assert cases(model) == ["Nom", None, "Acc", None]
    assert (model.transitions is None) == (tagger == "wsabie")
    assert (model.context is None) == (tagger == "tnt")


@pytest.mark.parametrize("kind", ["raw", "bitexts"])
def test_word_vectors_reach_the_context_model(files, tmp_path, kind):
    (tmp_path / "vectors.txt").write_text("видит 1 0\nмост 0 1\nкот 1 1\n", encoding="utf-8")
    inputs = only(files, "sources", kind)
    model = train(replace(inputs, vectors=tmp_path / "vectors.txt"))
    assert word_key("кот") in model.context.contents["keys"]
    assert word_key("кот") not in train(inputs).context.contents["keys"]
    assert cases(model) == ["Nom", None, "Acc", None]


@pytest.mark.parametrize("name, value", [("tagger", "TnT"), ("method", "subtag"), ("aligner", "fast_align")])
def test_a_misspelt_setting_is_refused(name, value):
    with pytest.raises(MorphError, match=f"unknown {name} '{value}'; did you mean"):
        Settings(**{name: value})


def test_a_grammar_and_raw_text_are_enough(files):
    assert cases(train(only(files, "raw")), "сова видит козу .") == ["Nom", None, "Acc", None]


def test_raw_text_that_is_not_used_is_reported_and_not_credited(files):
    inputs, lines = replace(only(files, "annotated", "raw"), grammar=None), []
    assert train(inputs, Settings(tagger="tnt"), lines.append).card["inputs"] == ["annotated: ru.conllu"]
    assert "ru.txt is not used" in lines[-1]
    assert "raw text: ru.txt" in train(inputs, Settings(tagger="hmm")).card["inputs"]


def test_a_grammar_alone_is_refused(files):
    with pytest.raises(MorphError, match="--source, --raw or --annotated"):
        train(only(files))


def test_a_dictionary_overrules_a_guess_but_not_the_lexicon(files):
    model = train(only(files, "sources", "dictionaries"))
    assert tagged(train(only(files, "sources")), "сова дома козу .")[1].tag.upos == "NOUN"
    assert tagged(model, "сова дома козу .")[1].tag.upos == "VERB"
    assert tagged(model, "сова мост козу .")[1].tag.upos == "NOUN"


def test_a_little_annotation_counts_at_once(files):
    assert tagged(train(only(files, "sources")), "кот .")[0].tag.upos == "NOUN"
    assert tagged(train(only(files, "sources", "annotated")), "кот .")[0].tag.upos == "INTJ"


def test_the_same_seed_gives_the_same_bytes(files):
    assert train(files, Settings(seed=3)).to_bytes() == train(files, Settings(seed=3)).to_bytes()


def test_context_decides_what_endings_cannot(files, tmp_path):
    """`лиса` is the nominative of a feminine or the genitive of a masculine, and only stands after `без`."""
    raw = tmp_path / "raw.txt"
    raw.write_text(files.raw[0].read_text("utf-8") + "Сова видит мост без лиса.\n" * 12, encoding="utf-8")
    folder = shutil.copytree(files.grammar, tmp_path / "grammar")
    assert Analyzer.load(folder).analyze("лиса")[0].lemma == "лиса"
    inputs = replace(only(files, "sources"), raw=[raw])
    train(inputs, Settings(tagger="tnt", write_lexicon=folder / "acquired.tsv"))
    best = Analyzer.load(folder).analyze("лиса")[0]
    assert (best.lemma, best.source) == ("лис", "acquired")


def test_the_lexicon_may_not_replace_an_input(files):
    with pytest.raises(MorphError, match="also an input"):
        train(only(files, "sources", "raw"), Settings(write_lexicon=files.raw[0]))


def test_translations_shift_weights_as_far_as_they_have_proved_right_and_add_no_tag():
    words = ["subject", "object"] * 100 + ["either", "either", "either"]
    text = Text.of([words])
    choices = Lattice.of(text, text.tokens, [{NOM: 1}, {ACC: 1}, {NOM: 1, ACC: 1}])

    def last_three(said):
        columns = [*said, 1, 2]  # then an accusative, a verb, and no link
        matrix = csr_array((np.ones(202, np.float32), (range(202), columns)), (len(words), 3))
        votes = Votes(text, ["cs"], [1.0], np.zeros(3, np.intp), [NOM, ACC, VERB], np.ones(3), matrix)
        result = weighed_by_trust(choices, choices, votes)
        assert result.tags == choices.tags
        return result.candidates[result.sets[-3:]].toarray()[:, result.tags.index(ACC)]

    reliable, useless = last_three([0, 1] * 100), last_three([0, 0, 1, 1] * 50)
    assert reliable[0] > 0.8
    assert [*reliable[1:], *useless] == pytest.approx([0.5] * 5, abs=0.01)


def test_the_source_with_the_same_word_order_is_nearest():
    def lattice(*tags):
        return Lattice.gold(Text.of([["w"] * len(tags)] * 20), tags * 20)

    weights = nearness([lattice(NOM, ACC, VERB), lattice(NOM, VERB, ACC)], lattice(NOM, VERB, ACC))
    assert weights[0] < 0.01 and weights[1] == 1


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.integers(0, 400), min_size=1, max_size=3), st.integers(50, 600))
def test_a_sample_fills_its_budget_and_hears_every_file(tmp_path_factory, sizes, budget):
    folder = tmp_path_factory.mktemp("raw")
    paths = [folder / name for name in "abc"[: len(sizes)]]
    for path, size in zip(paths, sizes, strict=True):
        path.write_text(f"{path.name} x\n\n" * size)
    sample = sample_sentences(paths, Tokenizer(None), budget)
    assert min(budget, 2 * sum(sizes)) - 8 <= 2 * len(sample) <= budget + 8
    assert {words[0] for words in sample} == {
        path.name for path, size in zip(paths, sizes, strict=True) if size
    }


def fox(files, folder):
    """`лиса` may be a feminine nominative, but stands only after `без`."""
    raw = folder / "raw.txt"
    raw.write_text(files.raw[0].read_text("utf-8") + "Сова видит мост без лиса.\n" * 12, encoding="utf-8")
    grammar = shutil.copytree(files.grammar, folder / "grammar")
    return replace(only(files, "sources"), grammar=grammar, raw=[raw])


def first_analysis(model, word):
    best = Model.from_bytes(model.to_bytes(), "model").analyzer.analyze(word)[0]
    return best.lemma, best.source


def test_one_run_acquires_a_lexicon_and_leaves_the_folder_alone(files, tmp_path):
    inputs = fox(files, tmp_path)
    assert first_analysis(train(inputs, Settings(tagger="tnt")), "лиса") == ("лис", "acquired")
    assert not (inputs.grammar / "acquired.tsv").exists()
    kept = train(inputs, Settings(tagger="tnt", keep_lexicon=True))
    assert first_analysis(kept, "лиса") == ("лиса", "guesser")


def test_what_an_earlier_lexicon_knows_is_kept(files, tmp_path):
    inputs = fox(files, tmp_path)
    table = "lemma|paradigm|weight|forms|dictionary\nмоз|завод|9|моз 5; моза 4\nтаз|завод|1||1\n"
    (inputs.grammar / "acquired.tsv").write_text(table.replace("|", "\t"), "utf-8")
    model = train(inputs, Settings(tagger="tnt"))
    found = [first_analysis(model, word) for word in ("моза", "таза", "лиса")]
    assert found == [("моз", "acquired"), ("таз", "acquired"), ("лис", "acquired")]


@pytest.mark.parametrize("has_raw", [True, False])
def test_a_list_of_lemmas_serves_all_their_forms(files, tmp_path, has_raw):
    (tmp_path / "lemmas.txt").write_text("таз\n", "utf-8")
    inputs = replace(only(files, "sources", *["raw"] * has_raw), dictionaries=[tmp_path / "lemmas.txt"])
    model = train(inputs, Settings(tagger="tnt"))
    assert first_analysis(model, "таза") == ("таз", "acquired")
    assert "dictionary: lemmas.txt" in model.card["inputs"]


def test_without_pynini_the_grammar_is_used_as_it_is(files, tmp_path, monkeypatch):
    inputs, lines = fox(files, tmp_path), []
    monkeypatch.setattr("taggers.training.lexicon.find_spec", lambda name: None)
    assert first_analysis(train(inputs, Settings(tagger="tnt"), lines.append), "лиса")[1] == "guesser"
    assert any("Without pynini" in line for line in lines)


def test_an_edited_grammar_keeps_the_lexicon_of_its_model(files, tmp_path):
    inputs = fox(files, tmp_path)
    own = train(inputs, Settings(tagger="tnt")).analyzer
    for lemma in ("таз", "газ"):
        (inputs.grammar / "lexicon.tsv").write_text(f"lemma\tparadigm\n{lemma}\tзавод\n", "utf-8")
        for _ in ("compiled", "cached"):
            analyzer = with_lexicon_of(own, Analyzer.load(inputs.grammar), inputs.grammar)
            found = [analyzer.analyze(word)[0] for word in ("лиса", lemma)]
            assert [(a.lemma, a.source) for a in found] == [("лис", "acquired"), (lemma, "lexicon")]
