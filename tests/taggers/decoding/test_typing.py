"""Capitals that say nothing, and text that is typed without its diacritics."""

from functools import cache

import pytest

from taggers import Tagger
from taggers.decoding import vocabulary

pytestmark = pytest.mark.compiled
load = cache(Tagger.load)

SENTENCES = {
    "ca": "Els veïns demanen més arbres a Girona .",
    "cs": "Sousedé koupili v Brně novou lednici .",
    "es": "Los vecinos piden más árboles en Sevilla .",
    "pt": "Os vizinhos pedem mais árvores em Coimbra .",
    "ru": "Соседи купили в Казани новый холодильник .",
}


def tagged(code, text):
    return [(word.lemma, word.tag.core) for word in load(code).tag_words(text.split())]


@pytest.mark.parametrize("change", [str.upper, str.lower, str.title])
@pytest.mark.parametrize("code", SENTENCES)
def test_case_that_says_nothing_changes_nothing(code, change):
    assert tagged(code, change(SENTENCES[code])) == tagged(code, SENTENCES[code])


@pytest.mark.parametrize(
    ("code", "typed", "careful"),
    [
        (
            "es",
            "El cartel dice QUE NADIE PUEDE ENTRAR aquí .",
            "El cartel dice que nadie puede entrar aquí .",
        ),
        ("es", "Los Vecinos Piden Agua a la Alcaldesa", "Los vecinos piden agua a la alcaldesa"),
        ("pt", "Ele NUNCA chega cedo .", "Ele nunca chega cedo ."),
        ("cs", "Pristi tyden napisu dopis .", "Příští týden napíšu dopis ."),
        ("cs", "PRISTI TYDEN NAPISU DOPIS .", "Příští týden napíšu dopis ."),
        ("es", "Anoche dormi bien .", "Anoche dormí bien ."),
        ("es", "Anoche dormi en el sofá .", "Anoche dormí en el sofá ."),
        ("pt", "Ela nao quer leite .", "Ela não quer leite ."),
        ("pt", "eu nao sei", "Eu não sei"),
        ("pt", "ELE JA COMEU O PAO .", "Ele já comeu o pão ."),
        ("pt", "a estacao nao fica perto", "A estação não fica perto"),
        ("cs", "uz mam hlad", "Už mám hlad"),
    ],
)
def test_careless_typing_is_read_as_careful(code, typed, careful):
    assert tagged(code, typed) == tagged(code, careful)


@pytest.mark.parametrize(
    ("text", "name"), [("Ayer hablamos con Rosa en casa .", "Rosa"), ("Discutieron la OTAN y la UE .", "UE")]
)
def test_a_capital_in_ordinary_text_still_marks_a_name(text, name):
    assert {word.form: word.tag.upos for word in load("es").tag_words(text.split())}[name] == "PROPN"


def test_a_sentence_is_tagged_alike_wherever_it_stands(monkeypatch):
    text = SENTENCES["cs"]
    sentences = [
        each.split() for each in (text, text.upper(), "Sousede koupili novou pracku .", text.lower())
    ]
    alone = [Tagger(load("cs").model).tag_words(words, confidence=True) for words in sentences]
    assert list(load("cs").tag_sentences(sentences[::-1], confidence=True))[::-1] == alone
    monkeypatch.setattr(vocabulary, "MAX_WORDS", 2)
    assert list(load("cs").tag_sentences(sentences, confidence=True)) == alone
