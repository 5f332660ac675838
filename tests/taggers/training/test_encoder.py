"""A tiny encoder that is built here, in which a Russian word has the vector of its Czech translation."""

import itertools
import os
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from morphfst import MorphError, Tag
from morphfst.text.conllu import TreebankWord
from taggers import Inputs, Model, Settings, Tagger, train
from taggers.encoder import loading
from taggers.encoder.sampling import steady_sample
from taggers.lattice import Lattice
from taggers.models.citation import citation_forms
from taggers.training.card import describe

pytestmark = pytest.mark.compiled

TNT = Settings(tagger="tnt")
NOUNS = {"сова": "sova", "коза": "koza", "сову": "sovy", "козу": "kozu", "завод": "hrad", "мост": "most"}
# The grammar guesses that `ходи` is nothing, and `хода` a noun. It lists `совы` as a noun.
TRANSLATIONS = {**NOUNS, "сову": "kozu", "видит": "vidí", "хода": "chodí", "совы": "chodí", ".": "."}
TRANSLATIONS |= {"без": "bez", "козы": "sovy"}  # true genitives, or all would be like that verb
VERBS = ["видит"] * 40 + ["хода"] * 8 + ["совы"]


def build_encoder(folder, translations):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted({*TRANSLATIONS, *TRANSLATIONS.values()}), "а", "##а"]
    numbers = {word: number for number, word in enumerate(words)}
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 32}
    model = transformers.BertModel(
        transformers.BertConfig(vocab_size=len(words), max_position_embeddings=64, **sizes)
    )
    vectors = model.embeddings.word_embeddings.weight.data.normal_()
    for ours, theirs in translations.items():
        vectors[numbers[ours]] = vectors[numbers[theirs]]
    model.save_pretrained(folder)
    transformers.BertTokenizer(numbers, strip_accents=False).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def inputs(related, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    encoder = build_encoder(folder / "tiny", TRANSLATIONS)
    chance = random.Random(0)

    def clause():
        return " ".join(map(chance.choice, (["сова", "коза", "завод"], VERBS, ["сову", "козу", "мост"])))

    lines = (" ".join(clause() for _ in range(3)) + " без козы .\n\n" for _ in range(300))
    (folder / "raw.txt").write_text("".join(lines), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("taggers.encoder.cache.cached_assets_path", lambda name: folder)
        yield Inputs(
            related / "grammar", [folder / "raw.txt"], [("cs", related / "cs.conllu")], encoder=encoder
        )


def parts_of_speech(model, text):
    return [word.tag.upos for word in Tagger(model).tag_words(text.split())]


@pytest.mark.parametrize("tagger", ["tnt", "wsabie", "combined"])
def test_it_needs_no_grammar(inputs, tagger):
    words = Tagger(train(replace(inputs, grammar=None), Settings(tagger))).tag("коза видит сову .")[0]
    assert [(w.tag.upos, w.tag.get("Case")) for w in words[1:3]] == [("VERB", None), ("NOUN", "Acc")]


def test_it_adds_a_reading_to_a_guess_but_not_to_a_listed_word(inputs):
    guessing = replace(TNT, keep_lexicon=True)  # or `хода` would be acquired, and no mere guess
    assert parts_of_speech(train(replace(inputs, encoder=None), guessing), "сова хода козу")[1] == "NOUN"
    model = train(inputs, guessing)
    assert parts_of_speech(model, "сова хода козу")[1] == "VERB"
    assert [word.guessed for word in Tagger(model).tag_words(["сова", "хода"])] == [False, True]
    word = Tagger(model).tag_words(["сова", "совы", "козу"], rejected=True)[1]
    assert {each.tag.upos for each in (word, *word.rejected)} == {"NOUN"}
    assert model.emissions.words.find(".") < 0 <= model.emissions.words.find("хода")  # nor to punctuation


def test_an_encoder_that_does_not_know_the_language_changes_nothing(inputs, tmp_path):
    blind = build_encoder(tmp_path / "blind", dict.fromkeys(TRANSLATIONS, "[UNK]"))
    text = "завод видит мост . сова хода козу ."
    without, taught = (train(replace(inputs, encoder=encoder), TNT) for encoder in (None, blind))
    assert [word.tag for word in Tagger(taught).tag_words(text.split())] == [
        word.tag for word in Tagger(without).tag_words(text.split())
    ]


def test_the_same_bytes_come_from_the_cache(inputs, monkeypatch):
    first = train(inputs, TNT).to_bytes()
    monkeypatch.setattr("taggers.encoder.vectors.Encoder.encode", None)
    assert train(inputs, TNT).to_bytes() == first


def test_a_taught_model_needs_no_torch(inputs, tmp_path):
    model = train(inputs)
    assert "tiny" in describe(model)["encoder"]
    model.save(tmp_path / "model")
    code = f"import sys, taggers; taggers.Tagger.load({str(tmp_path / 'model')!r}).tag('сова'); "
    code += "sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_kept_encoder_has_a_say_and_must_stay_the_same(inputs, tmp_path):
    folder = build_encoder(tmp_path / "own", TRANSLATIONS)
    data = train(replace(inputs, encoder=folder), replace(TNT, keep_encoder=True)).to_bytes()
    kept = Model.from_bytes(data, "model")

    def confidences(model):
        words = Tagger(model).tag_words(["завод", "видит", "мост"] * 400, confidence=True)
        return [word.confidence for word in words]

    assert len(confidences(kept)) == 1200
    assert confidences(kept)[-1] > confidences(replace(kept, encoder=None))[-1]
    build_encoder(folder, {})
    with pytest.raises(MorphError, match="has changed since"):
        confidences(Model.from_bytes(data, "model"))


def test_each_word_of_a_long_sentence_gets_its_own_vector(inputs):
    encoder, chance = loading.load_encoder(inputs.encoder), random.Random(0)
    vocabulary = [*NOUNS.values(), "видит", "а" * 30]
    sentences = [chance.choices(vocabulary, k=size) for size in (1, 500, 0, 61, 7)]
    vectors = encoder.encode([*sentences, *([word] for word in vocabulary)]).astype(np.float32)
    alone = vectors[-len(vocabulary) :]
    nearest = (vectors[: -len(vocabulary)] @ alone.T).argmax(axis=1)
    assert [vocabulary[number] for number in nearest] == list(itertools.chain(*sentences))


def test_a_missing_encoder_or_library_gives_one_line(inputs, tmp_path, monkeypatch):
    with pytest.raises(MorphError, match="^the encoder .* cannot be loaded.*$"):
        train(replace(inputs, encoder=tmp_path))
    monkeypatch.setattr(loading, "find_spec", lambda name: None)
    with pytest.raises(MorphError, match="extra `encoder`"):
        train(inputs)
    with pytest.raises(MorphError, match="--keep-encoder needs --encoder"):
        train(replace(inputs, encoder=None), Settings(keep_encoder=True))


def test_an_edit_changes_little_of_the_sample():
    text = [[str(number), "x", "y", "z"] for number in range(2000)]
    before, after = ({tuple(words) for _, words in steady_sample([each], 800)} for each in (text, text[7:]))
    assert len(before) == 200 and len(before - after) <= 7


def test_lemmas_are_found_among_the_words_of_the_text():
    nominative, genitive = Tag("NOUN", "Case=Nom"), Tag("NOUN", "Case=Gen")
    source = [[TreebankWord("sova", "sova", nominative), TreebankWord("sovy", "sova", genitive)]]
    words = [TreebankWord(f"{stem}a", None, nominative) for stem in ("knyg", "rank", "galv")]
    words += [TreebankWord(f"{stem}os", None, genitive) for stem in ("knyg", "rank", "galv", "dien")]
    lemmas = {word.form: word.lemma for word in citation_forms(Lattice.annotated([words]), [source])}
    assert (lemmas["knygos"], lemmas["dienos"], lemmas["ranka"]) == ("knyga", "diena", "ranka")


@pytest.mark.skipif(
    not os.environ.get("REAL_ENCODER"), reason="it downloads the encoder that REAL_ENCODER names"
)
def test_the_real_encoder_carries_tags_from_russian_to_ukrainian(inputs, request):
    examples = request.config.rootpath / "examples"
    real = Inputs(raw=[examples / "uk.txt"], sources=[("ru", examples / "ru.conllu")])
    model = train(replace(real, encoder=os.environ["REAL_ENCODER"]), Settings("tnt", keep_encoder=True))
    assert parts_of_speech(model, "Брат читає книжку в школі .") == [
        "NOUN",
        "VERB",
        "NOUN",
        "ADP",
        "NOUN",
        "PUNCT",
    ]
