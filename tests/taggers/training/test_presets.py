from dataclasses import replace

import pytest
from click.testing import CliRunner

from morphfst import Analyzer, MorphError, Tag
from taggers import Inputs, Settings, Tagger, lattices, train
from taggers.cli import main
from taggers.inputs import RUNGS
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models.estimation import train_trigrams
from taggers.models.preferences import Preferences, matching_features


def inputs_of(folder, grammar="grammar"):
    return Inputs(folder / grammar, [folder / "raw.txt"], [("cs", folder / "cs.conllu")])


def trained(folder, rung, grammar="grammar"):
    model = train(inputs_of(folder, grammar), Settings(method=rung))
    return Model.from_bytes(model.to_bytes(), rung)


def tags(model, sentence):
    return [word.tag for word in Tagger(model).tag_words(sentence.split())]


@pytest.mark.parametrize("grammar", ["grammar", "bare"])
@pytest.mark.parametrize("rung", RUNGS[2:])
def test_word_order_tells_subject_from_object(related, rung, grammar):
    found = tags(trained(related, rung, grammar), "завод видит мост .")
    assert [tag.get("Case") for tag in found] == ["Nom", None, "Acc", None]


def test_direct_reads_the_target_in_the_script_of_the_source(related):
    model = trained(related, "direct")
    assert model.analyzer is None
    words = Tagger(model).tag_words(["Сова", "види", "мост", "без", "совы"])
    assert [str(word.tag) for word in words] == [
        "NOUN Case=Nom|Gender=Fem",
        "VERB Mood=Ind|Person=3",
        "NOUN Case=Acc|Gender=Masc",
        "ADP",  # the target does not print its case
        "NOUN Case=Gen|Gender=Fem",
    ]
    assert words[0].form == "Сова" and not any(word.guessed for word in words)


def test_only_the_improved_transliteration_knows_a_word_with_ch(related):
    def is_guessed(rung, grammar="grammar"):
        return Tagger(trained(related, rung, grammar)).tag_words(["хлад"])[0].guessed

    assert not is_guessed("direct")
    assert is_guessed("direct-scientific") and is_guessed("direct", "bare")


def test_even_emissions_ignore_the_weights_of_cells(related):
    assert Analyzer.load(related / "grammar").analyze("мост")[0].probability > 0.8
    choices = lattices.candidates(trained(related, "even"), Text.of([["мост"]]))
    assert choices.tag_counts() == pytest.approx([0.5, 0.5])


def test_even_emissions_see_no_names_in_small_letters():
    def names(sharpness):
        model = Model([], Analyzer.load("ru"), sharpness=sharpness)
        choices = lattices.candidates(model, Text.of([["вера", "и", "надежда"]]))
        return [tag for tag in choices.used_tags() if tag.upos == "PROPN"]

    assert names(1.0) and not names(0.0)


def test_cognates_lend_their_tags(related):
    model = replace(trained(related, "cognates"), transitions=None, temperature=1.0, coverage=1.0)
    assert model.context.shares["мост"] == {"NOUN Acc": 1.0}
    accusative, nominative = Tagger(model).tag_words(["мост"], rejected=True)[0], "NOUN Case=Nom|Gender=Masc"
    assert accusative.tag.get("Case") == "Acc"
    assert [(str(r.tag), r.probability) for r in accusative.rejected] == [
        (nominative, pytest.approx(0.5 / (0.5 + 1.5)))
    ]


def test_cognates_match_in_all_but_the_gender_of_nouns():
    def same(upos, first, second):
        return matching_features(Tag(upos, first)) == matching_features(Tag(upos, second))

    assert same("NOUN", "Case=Nom|Gender=Fem", "Animacy=Inan|Case=Nom|Gender=Neut")
    assert not same("ADJ", "Case=Nom|Gender=Fem", "Case=Nom|Gender=Neut")
    assert not same("NOUN", "Case=Nom", "Case=Acc")
    with pytest.raises(ValueError):
        Preferences({"shares": {"мост": {"NOUN Acc": -2}}})


def test_only_russified_transitions_have_seen_the_particle(related):
    def knows_particle(rung):
        return any("PART" in name for name, _ in trained(related, rung).transitions.contents["classes"])

    assert knows_particle("russified") and not knows_particle("cognates")


def test_subtaggers_vote_on_each_attribute_apart():
    def noun(case, number):
        return Tag("NOUN", f"Case={case}|Number={number}")

    def transitions(favourite, attributes):
        seen = [favourite] * 9 + [
            noun(case, number) for case in ("Nom", "Gen") for number in ("Sing", "Plur")
        ]
        gold = Lattice.gold(Text.of([["w"]] * len(seen)), seen)
        return train_trigrams([(gold, 1.0)], dict.fromkeys(seen, 1.0), attributes)

    whole = transitions(noun("Nom", "Sing"), None)
    cases, numbers = transitions(noun("Gen", "Sing"), ["Case"]), transitions(noun("Nom", "Plur"), ["Number"])
    text = Text.of([["w"]])
    even = {noun(case, number): 1.0 for case in ("Nom", "Gen") for number in ("Sing", "Plur")}

    def winner(*voters):
        model = Model([], transitions=whole, voters=voters)
        return lattices.best(model, Lattice.of(text, text.tokens, [even])).tags[0]

    assert winner(cases, numbers) == noun("Nom", "Sing")  # ties
    assert winner(cases, cases, numbers) == noun("Gen", "Sing")
    assert winner(cases, cases, numbers, numbers) == noun("Gen", "Plur")


def test_the_top_rung_has_voters_and_the_same_bytes_each_run(related):
    first, second = (trained(related, "subtags") for _ in range(2))
    assert first.voters and first.context and first.to_bytes() == second.to_bytes()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"raw": []}, "--raw"),
        ({"grammar": None}, "-g"),
        ({"sources": []}, "--source"),
        ({"dictionaries": ["words.tsv"]}, "uses no"),
    ],
)
def test_a_rung_names_the_inputs_that_it_takes(related, change, message):
    with pytest.raises(MorphError, match=message):
        train(replace(inputs_of(related), **change), Settings(method="even"))


def test_empty_raw_text_is_refused(related, tmp_path):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(MorphError, match="empty.txt: there are no words"):
        train(replace(inputs_of(related), raw=[tmp_path / "empty.txt"]), Settings(method="even"))


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text)


def test_commands_train_a_rung_and_print_positional_tags(related, tmp_path):
    model = tmp_path / "even.model"
    evidence = ["--source", "cs", related / "cs.conllu", "--raw", related / "raw.txt"]
    assert run("train", "-g", related / "grammar", *evidence, "--method", "even", "-o", model).exit_code == 0

    def column(*options, text):
        lines = run("tag", "-m", model, *options, text=text).stdout.splitlines()
        return [line.split("\t")[4] for line in lines if "\t" in line]

    assert column("--xpos", text="Сова видит мост. Сова видит завод") == [
        *("NN-1", "VB--", "NM-4", "----"),
        *("NN-1", "VB--", "NN-4"),
    ]
    assert column(text="Сова видит") == ["_", "_"]
    rows = "1\tСова\t_\t_\told\t_\t0\troot\t_\tKept=Yes\n\n"
    assert column("--input", "conllu", text=rows) == ["old"]
    filled = run("tag", "-m", model, "--input", "conllu", "--xpos", text=rows).stdout
    assert filled == "1\tСова\tсова\tNOUN\tNN-1\tCase=Nom|Gender=Fem\t0\troot\t_\tKept=Yes\n\n"
    assert run("tag", "-m", model, "--xpos", "--format", "table", text="Сова").exit_code == 2
    lacking = run("tag", "-m", model, "-g", related / "bare", "--xpos", text="Сова")
    assert lacking.exit_code == 1 and "xpos.tsv" in lacking.stderr
