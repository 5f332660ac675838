"""The Python API and the model file."""

import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import Analyzer, storage
from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord
from taggers import Model, Tagger
from taggers.decoding import vocabulary
from taggers.evidence.annotation import with_hidden_features
from taggers.lattice import Lattice, Text
from taggers.model import FORMAT
from taggers.models import inference
from taggers.models.estimation import train_trigrams
from taggers.models.lemma_training import edit_between, train_lemmas
from taggers.models.tnt import train_tnt
from taggers.training.calibration import fitted

TEXT = "Koza se myje. Malá ryba jde se starou kozou."
seeded = settings(derandomize=True, deadline=None, max_examples=60)

GRAMMAR = {
    "grammar.toml": 'name = "Tiny"\ncode = "xx"\n',
    "letters.tsv": "class\tletters\nVowel\ta á e i í o u y\nCons\tb d h j k l m n p r s t v z ž\n",
    "paradigms/nouns.tsv": "cell\tžena\ntag\tNOUN Gender=Fem Number=Sing\nCase=Nom\ta\n"
    "Case=Acc\tu\nCase=Ins\tou\nCase=Voc\to\n",
    "words.tsv": "form\tlemma\ttag\tgoverns\npod\t\tADP\tAcc\npod\t\tADP\tIns\nvidí\tvidět\tVERB\t\n",
}


def tiny_grammar(folder, **more):
    for name, text in (GRAMMAR | more).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Analyzer.load(folder)


def summary(words):
    return [f"{word.lemma} {word.tag.upos} {word.tag.get('Case')}" for word in words]


@pytest.mark.parametrize("factored", [False, True])
def test_context_suffixes_and_edits_tag_new_text(tiny_sentences, factored):
    model, brants = train_tnt(tiny_sentences), train_trigrams([(Lattice.annotated(tiny_sentences), 1.0)])
    first, second = Tagger(model if factored else replace(model, transitions=brants)).tag(TEXT)
    assert summary(first[1:2]) == ["se PRON Acc"]
    assert summary(second[1:6]) == [
        "ryba NOUN Nom",
        "jít VERB None",
        "s ADP Ins",
        "starý ADJ Ins",
        "koza NOUN Ins",
    ]
    assert [word.form for word in second if word.guessed] == ["ryba", "kozou"]


def test_spelling_variants_are_tagged_alike(tiny_tagger):
    words = tiny_tagger.tag_words(["ŽENA", "vidi\u0301", "so\xadvu"])
    assert summary(words) == ["žena NOUN Nom", "vidět VERB None", "sova NOUN Acc"]
    assert not any(word.guessed for word in words)


@seeded
@given(st.lists(st.text(" \n\t.aKžo-1\0", max_size=12), max_size=6))
def test_offsets_lead_back_to_every_character(tiny_tagger, pieces):
    text = "".join(pieces)
    words = [word for sentence in tiny_tagger.stream(pieces) for word in sentence]
    assert all(text[word.start : word.end] == word.form for word in words)
    assert "".join(word.form for word in words) == "".join(text.split())


@seeded
@given(st.lists(st.text(max_size=5), max_size=6))
def test_any_words_get_tags_and_probabilities(tiny_tagger, forms):
    words = tiny_tagger.tag_words(forms, confidence=True, rejected=True)
    assert [word[:3] for word in words] == [word[:3] for word in tiny_tagger.tag_words(forms)]
    assert [word.form for word in words] == forms
    for word in words:
        assert 0 < word.confidence <= 1
        assert sum(reading.probability for reading in word.rejected) < 1
        assert (word.lemma, word.tag) not in [reading[:2] for reading in word.rejected]


def test_huge_words_and_sentences(tiny_tagger):
    huge = "a" * 1_000_000
    words = tiny_tagger.tag_words(["Sova", huge, "vidí", *["žena"] * 2500])
    assert (words[1].lemma, words[1].tag) == (huge, Tag("X"))
    assert [word.lemma for word in words[2:]] == ["vidět", *["žena"] * 2500]


def test_a_full_cache_changes_no_answer(tiny_tagger, monkeypatch):
    text = Text.of([word.form for word in words] for words in tiny_tagger.tag(TEXT) * 2)

    def answers():
        lattice = inference.candidates(tiny_tagger.model, text)
        return Tagger(tiny_tagger.model).tag(f"{TEXT} " * 3), lattice.candidates[
            lattice.sets
        ].toarray().tolist()

    expected = answers()
    monkeypatch.setattr(vocabulary, "MAX_WORDS", 2)
    assert answers() == expected


def test_threads_and_copies_agree(tiny_tagger):
    texts = [f"{TEXT} Žena vidí {'b' * n}u." for n in range(40)]
    expected = [tiny_tagger.tag(text) for text in texts]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(tiny_tagger.tag, texts)) == expected
    assert pickle.loads(pickle.dumps(tiny_tagger)).tag(texts[3]) == expected[3]


def test_a_grammar_proposes_tags_that_training_never_saw(tiny_sentences, tmp_path):
    model = train_tnt(tiny_sentences, tiny_grammar(tmp_path / "first"))
    model.save(tmp_path / "model")
    assert summary(Tagger.load(tmp_path / "model").tag_words(["rybo"])) == ["ryba NOUN Voc"]
    edited = tiny_grammar(tmp_path / "second", **{"words.tsv": "form\ttag\nrybo\tINTJ\n"})
    assert summary(Tagger.load(tmp_path / "model", edited).tag_words(["rybo"])) == ["rybo INTJ None"]


def test_hidden_features_are_learned_from_what_they_govern_and_never_printed(tmp_path):
    analyzer = tiny_grammar(tmp_path)
    nouns = {"ženu": "Acc", "ženou": "Ins"}
    sentences = [
        [
            TreebankWord("pod", "pod", Tag("ADP")),
            TreebankWord(form, "žena", Tag("NOUN", f"Case={case}|Gender=Fem|Number=Sing")),
        ]
        for form, case in nouns.items()
    ]
    sentences = with_hidden_features(sentences, analyzer)
    assert [words[0].tag.hidden for words in sentences] == ["Case=Acc", "Case=Ins"]
    tagger = Tagger(train_tnt(sentences, analyzer))
    assert tagger.tag_words(["pod", "rybou"])[0].tag == Tag("ADP")


def test_a_vague_tag_becomes_the_grammars_only_if_the_treebank_also_writes_it_so(tmp_path):
    analyzer = tiny_grammar(tmp_path)
    vague = [TreebankWord("sova", "sova", Tag("NOUN", "Case=Nom|Gender=Fem,Neut"))]
    exact = [TreebankWord("žena", "žena", Tag("NOUN", "Case=Nom|Gender=Fem|Number=Sing"))]
    assert with_hidden_features([vague], analyzer) == [vague]
    assert with_hidden_features([vague, exact, exact], analyzer)[0][0].tag == exact[0].tag


def test_calibration_finds_how_often_sure_tags_are_right(tiny_tagger, tiny_sentences):
    chance = random.Random(0)
    noisy = [
        [word._replace(tag=Tag("SYM")) if chance.random() < 0.2 else word for word in words]
        for words in tiny_sentences * 20
    ]
    model = fitted(tiny_tagger.model, Lattice.annotated(noisy))
    assert model.coverage == pytest.approx(0.8, abs=0.03)
    assert Tagger(model).tag_words(["."], confidence=True)[0].confidence == pytest.approx(model.coverage)


@seeded
@given(st.text("abcB", min_size=1, max_size=8), st.text("abc", min_size=1, max_size=8))
def test_an_edit_leads_to_its_lemma_if_it_keeps_anything(form, lemma):
    assert edit_between(form, lemma).apply(form) in (lemma, None)


def test_edits_remove_prefixes_and_keep_the_capitals_of_names():
    negative, name = Tag("ADJ", "Polarity=Neg"), Tag("PROPN")
    lemmas = train_lemmas([("nemladého", negative, "mladý"), ("Prahu", name, "Praha")])
    assert lemmas.lemma("Nestarého", negative, None) == "starý"
    assert lemmas.lemma("Ostravu", name, None) == "Ostrava"
    assert lemmas.lemma("Ostravu", name, "Ostrav") == "Ostrav"
    assert lemmas.lemma("Prahu", name, "Prah") == "Praha"


def test_the_same_sentences_give_the_same_bytes(tiny_tagger, tiny_sentences):
    data = tiny_tagger.model.to_bytes()
    assert train_tnt(tiny_sentences).to_bytes() == data
    assert Model.from_bytes(data, "model").to_bytes() == data


def test_damaged_files_are_refused(tiny_tagger):
    data = tiny_tagger.model.to_bytes()
    with pytest.raises(MorphError, match="damaged"):
        Model.from_bytes(data[:-1], "model")
    with pytest.raises(MorphError, match="damaged"):
        Model.from_bytes(replace(tiny_tagger.model, temperature=0).to_bytes(), "model")
    with pytest.raises(MorphError, match="neither a file nor"):
        Model.load("no such model")


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.randoms(use_true_random=True))
def test_a_forged_model_is_refused_or_tags(tiny_tagger, chance):
    def forge(node):
        if isinstance(node, memoryview) and len(node):
            data = bytearray(node.tobytes())
            data[chance.randrange(len(data))] = chance.randrange(256)
            return memoryview(data).cast(node.format)[: chance.choice([None, None, None, -1])]
        if isinstance(node, dict | list) and node and chance.random() < 0.9:
            key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
            node[key] = forge(node[key])
            return node
        return chance.choice([None, -1, 2**40, 0.5, "", "os", [], {}, [[]]])

    contents = storage.unpack("model", FORMAT, tiny_tagger.model.to_bytes(), "model", lambda found: found)
    part = chance.choice(["emissions", "transitions", "lemmas", "tags"])
    contents[part] = forge(contents[part])
    try:
        model = Model.from_bytes(storage.pack("model", FORMAT, contents), "model")
    except MorphError as error:
        assert "damaged" in str(error)
    else:
        assert [len(words) for words in Tagger(model).tag(TEXT, confidence=True)] == [4, 7]


def test_tagging_imports_no_heavy_library(tiny_model_path):
    code = "import sys, taggers.cli.tag, taggers.formats.running; from taggers import Tagger\n"
    code += f"Tagger.load({tiny_model_path!r}).tag('Sova')\n"
    code += "print(*{'numpy', 'scipy', 'pynini', 'gensim'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b"\n"
