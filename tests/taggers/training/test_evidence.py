"""Each kind of evidence changes some answer, and evidence that is wrong is refused or ignored aloud."""

import random
import re
import shutil
from dataclasses import replace

import pytest

from morphfst import MorphError, Tag
from morphfst.grammar.tag_checker import TagChecker
from taggers import Inputs, Settings, Tagger, train
from taggers.training.card import describe

TNT = Settings(tagger="tnt")
NOMINATIVES, ACCUSATIVES = ["сова", "коза"], ["сову", "козу"]


@pytest.fixture
def write(tmp_path):
    def write(name, lines):
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return tmp_path / name

    return write


def conllu(*sentences):
    """From `form UPOS FEATS; ...`."""
    for sentence in sentences:
        for number, word in enumerate(sentence.split("; "), 1):
            form, upos, feats = [*word.split(), "_"][:3]
            yield f"{number}\t{form}\t{form}\t{upos}\t_\t{feats}\t_\t_\t_\t_"
        yield ""


def values(model, text, name="Case"):
    return [word.tag.get(name) for word in Tagger(model).tag_words(text.split())]


def clauses(order, count=700):
    chance = random.Random(0)
    return [
        order.format(s=chance.choice(NOMINATIVES), o=chance.choice(ACCUSATIVES)) + " .\n"
        for _ in range(count)
    ]


def test_raw_text_teaches_word_order(related, write):
    def cases(order):
        model = train(Inputs(related / "grammar", raw=[write("raw.txt", clauses(order))]), TNT)
        return values(model, "завод видит мост .")

    assert cases("{s} видит {o}") == ["Nom", None, "Acc", None]
    assert cases("{o} видит {s}") == ["Acc", None, "Nom", None]


def test_a_source_teaches_word_order(related, write):
    def cases(first, second):
        words = f"a NOUN Case={first}|Gender=Masc; b VERB Mood=Ind|Person=3; c NOUN Case={second}|Gender=Masc"
        source = write("source.conllu", conllu(*[words] * 50))
        return values(train(Inputs(related / "grammar", sources=[("zz", source)]), TNT), "завод видит мост")

    assert cases("Nom", "Acc") == ["Nom", None, "Acc"]
    assert cases("Acc", "Nom") == ["Acc", None, "Nom"]


def test_a_source_that_does_not_fit_gets_no_weight_and_no_credit(related, write):
    raw = write("raw.txt", clauses("{o} {s} видит"))
    inputs, lines = Inputs(related / "grammar", raw=[raw], sources=[("cs", related / "cs.conllu")]), []
    model = train(inputs, TNT, lines.append)
    assert any("cs treebank does not fit" in line for line in lines)
    assert model.card["inputs"] == ["grammar: grammar", "raw text: raw.txt"]
    assert model.to_bytes() == train(replace(inputs, sources=[]), TNT).to_bytes()


def test_translations_teach_what_the_text_alone_does_not(related, write):
    """Either order is as frequent. Only the translation shows that `завод` acts and `мост` is acted on."""
    chance, ours, theirs, links = random.Random(0), [], [], []
    pairs = [("сова", "sova", "козу", "kozu"), ("завод", "hrad", "мост", "most")]
    for _ in range(900):
        (subject, its, _, _), (_, _, obj, theirs_obj) = chance.choices(pairs, k=2)
        order = chance.choice([1, -1])
        ours.append(" ".join([subject, "видит", obj][::order]) + " .")
        links.append("0-0 1-1 2-2 3-3" if order == 1 else "0-2 1-1 2-0 3-3")  # too few words to align
        theirs.append(f"{its} vidí {theirs_obj} .")
    inputs = Inputs(related / "grammar", [write("ru.txt", ours)], [("cs", related / "cs.conllu")])
    bitext = "cs", write("cs.txt", theirs), inputs.raw[0]
    translated = replace(inputs, raw=[], bitexts=[bitext], alignments=[write("links.txt", links)])

    def accusative(inputs):
        word = Tagger(train(inputs)).tag_words(["мост", "видит", "завод", "."], confidence=True)[0]
        return word.confidence if word.tag.get("Case") == "Acc" else 1 - word.confidence

    assert accusative(translated) > 1.5 * accusative(inputs)


@pytest.mark.parametrize("tagger", ["tnt", "wsabie", "combined"])
@pytest.mark.parametrize(
    ("name", "choices"), [("Definite", ["Def", "Ind"]), ("NounClass", [f"Bantu{n}" for n in range(1, 16)])]
)
def test_agreement_is_learnt_in_any_feature(write, tagger, name, choices):
    phrases = [f"d{'e' * n} DET {name}={value}; noun NOUN {name}={value}" for n, value in enumerate(choices)]
    model = train(Inputs(annotated=[write("a.conllu", conllu(*phrases * 60))]), Settings(tagger=tagger))
    assert [values(model, f"d{'e' * n} noun", name)[1] for n in range(len(choices))] == choices


def test_a_genitive_calls_for_a_possessor(write):
    phrases = [
        "evin NOUN Case=Gen; kapı NOUN Case=Nom|Person[psor]=3",
        "eve NOUN Case=Dat; kapı NOUN Case=Nom",
    ]
    model = train(Inputs(annotated=[write("a.conllu", conllu(*phrases * 30))]), TNT)
    assert [values(model, f"{first} kapı", "Person[psor]")[1] for first in ("evin", "eve")] == ["3", None]


def translated_lines(count=400):
    chance = random.Random(1)
    lengths = [chance.randint(1, 15) for _ in range(count)]
    return ["sova vidí " * n + "." for n in lengths], ["сова видит " * n + "." for n in lengths]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: [*lines[1:], "."], "from the first line on, .* 1 line too early"),
        (lambda lines: [".", ".", *lines[:-2]], "from the first line on, .* 2 lines too late"),
        (
            lambda lines: [*lines[:200], *lines[201:], "."],
            r"from about line (19[7-9]|20[0-3]) on, .* 1 line too",
        ),
        (lambda lines: lines[::-1], "do not translate each other"),
    ],
)
def test_a_bitext_whose_lines_do_not_match_is_refused(related, write, spoil, message):
    source, target = translated_lines()
    inputs = Inputs(sources=[("cs", related / "cs.conllu")])
    train(replace(inputs, bitexts=[("cs", write("cs.txt", source), write("ru.txt", target))]), TNT)
    with pytest.raises(MorphError, match=f"cs.txt and .*ru.txt: .*{message}"):
        train(replace(inputs, bitexts=[("cs", write("cs.txt", source), write("ru.txt", spoil(target)))]), TNT)


@pytest.mark.parametrize("has_grammar", [False, True])
def test_swapped_files_are_refused(related, write, has_grammar):
    source, target = translated_lines()
    bitext = ("cs", write("ru.txt", target), write("cs.txt", source))
    inputs = Inputs(
        related / "grammar" if has_grammar else None, [], [("cs", related / "cs.conllu")], [bitext]
    )
    with pytest.raises(MorphError, match="swapped: .*cs.txt is more like the cs treebank"):
        train(inputs, TNT)


def test_a_dictionary_needs_the_function_words(write):
    raw = write("raw.txt", ["the cat sat on a mat and he saw it ."] * 5)
    table = write("table.tsv", ["cat\tcat\tN;SG", "mat\tmat\tN;SG", "sit\tsat\tV;PST"])
    with pytest.raises(MorphError, match="commonest words: the, on, a, and"):
        train(Inputs(raw=[raw], dictionaries=[table]))
    closed = write("closed.tsv", ["the DET", "a DET", "on ADP", "and CCONJ", "he PRON", "it PRON"])
    words = Tagger(train(Inputs(raw=[raw], dictionaries=[table, closed]))).tag_words(
        ["he", "sat", "on", "it"]
    )
    assert [word.tag.upos for word in words] == ["PRON", "VERB", "ADP", "PRON"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("NOUN Case=Akk", "Case=Acc"),
        ("NOUN Case=Accusative", "Case=Acc"),
        ("NOUN Case=Nom,Akk", "Case=Acc"),
        ("NOUN Number=Pl", "Number=Plur"),
        ("NOUN Number[psor]=Sg", "Number[psor]=Sing"),
        ("NOUN Csae=Nom", "Case=Nom"),
        ("NUON", "NOUN"),
    ],
)
def test_a_slip_in_annotation_is_placed(write, word, meant):
    inputs = Inputs(annotated=[write("a.conllu", conllu(f"a DET; b {word}"))])
    with pytest.raises(MorphError, match=rf"a.conllu, line 2: .* did you mean '{re.escape(meant)}'"):
        train(inputs, TNT)
    assert train(inputs, replace(TNT, as_annotated=True)).tags


@pytest.mark.parametrize(
    "feats",
    ["Mood=CndPot", "Voice=CauPass", "Tense=Aor", "NumForm=Digit", "PrepCase=Npr", "Typo=Yes|Variant=Short"],
)
def test_a_treebanks_own_features_pass(feats):
    assert TagChecker()(Tag("VERB", feats)) == Tag("VERB", feats)


def test_letter_case_in_annotation_is_mended():
    assert TagChecker()(Tag("noun", "case=NOM")) == Tag("NOUN", "Case=Nom")


def test_raw_text_beside_annotation_is_calibrated_too(related, write):
    chance = random.Random(0)
    noisy = (f"сова NOUN Case=Nom|Gender=Fem; видит {chance.choice(['VERB', 'ADJ'])}" for _ in range(1500))
    inputs = Inputs(related / "grammar", annotated=[write("a.conllu", conllu(*noisy))])
    alone, beside = train(inputs, TNT), train(replace(inputs, raw=[related / "raw.txt"]), TNT)
    assert (alone.temperature, alone.coverage) == (beside.temperature, beside.coverage) != (1.8, 0.96)


def test_a_card_says_what_the_model_is(related, tmp_path):
    folder = shutil.copytree(related / "grammar", tmp_path / "grammar")
    inputs = Inputs(folder, [related / "raw.txt"], [("cs", related / "cs.conllu")])
    model = train(inputs, Settings(tagger="hmm", method="even"))
    card = describe(model)
    assert card["tagger"] == "tnt" and card["tags"] > 5
    with open(folder / "lexicon.tsv", "a", encoding="utf-8") as file:
        file.write("лиса\tсова\n")
    newer = train(inputs, TNT)
    assert describe(newer)["grammar version"] != card["grammar version"]
    assert describe(replace(model, analyzer=newer.analyzer))["grammar version"] == (
        f"{card['grammar version']}; the grammar is now at {describe(newer)['grammar version']}"
    )


def test_a_source_that_is_unused_or_missing_is_not_credited(related):
    source, lines = related / "cs.conllu", []
    bitext = ("cs", related / "raw.txt", related / "raw.txt")
    inputs = Inputs(
        sources=[("cs", source), ("sk", shutil.copy(source, related / "sk.conllu"))], bitexts=[bitext]
    )
    assert "sk treebank: sk.conllu" not in train(inputs, TNT, lines.append).card["inputs"]
    assert "sk.conllu is not used" in lines[-1]
    with pytest.raises(MorphError, match="gone.conllu: No such file"):
        train(replace(inputs, sources=[("cs", source), ("sk", "gone.conllu")]), TNT)
