import textwrap
from functools import cache
from random import Random

import pytest

from morphfst import Analyzer
from morphfst.tokenizer import Tokenizer

PROSE = [
    "El alcalde Pedro Salas inauguró ayer el puente que une Villanueva con San Martín del Río.",
    "Las obras empezaron en 2019 y costaron 14 millones, según explicó la ingeniera Marta Ibáñez Soler.",
    "Muchos vecinos cruzaron a pie.",
    "La empresa Construcciones Ebro promete terminar los accesos antes de que llegue el invierno a Teruel.",
    "Hasta entonces los camiones seguirán pasando por Calamocha - a 30 kilómetros - como hasta ahora.",
]
BODY = textwrap.fill(" ".join(PROSE), 70)
CASES = [str, str.upper, str.lower]


@cache
def spanish():
    return Tokenizer(Analyzer.load("es"))


def sentences(pieces):
    return [
        " ".join(batch.text[batch.starts[first] : batch.ends[last - 1]].split())
        for batch in spanish().batches(pieces)
        for first, last in zip(batch.sentences, batch.sentences[1:], strict=False)
    ]


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("width", [1, 30, 45, 60, 70, 80, 100, 120])
def test_wrapping_ends_no_sentence(width, case):
    text = case(" ".join(PROSE * 2))
    assert sentences([textwrap.fill(text, width, break_long_words=False)]) == sentences([text])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Abre el nuevo puente", "Los vecinos lo celebran"],
        ["abre el nuevo puente", "los vecinos lo celebran"],
        ["ABRE EL NUEVO PUENTE", "LOS VECINOS LO CELEBRAN", "Llueve en Teruel"],
        ["Villanueva ya tiene puente", *PROSE, "Teruel espera el suyo desde hace más de veinte años", *PROSE],
        ["Hace falta:", "• pan de centeno", "• leche", "• un kilo de naranjas"],
        ["Hace falta:", "- pan de centeno y algo de queso", "- leche fresca de la granja", "- naranjas"],
        ["Pasos", "1. Lavar bien el arroz", "2. Hervir el agua con sal", "2.1. Esperar", "3) servir"],
        ["Opciones", "a) quedarse en casa", "b) salir a la calle"],
        ["Compra:", "pan", "leche", "huevos"],
    ],
)
def test_headlines_and_items_are_sentences(lines, line_end):
    assert sentences([line_end.join(lines)]) == lines


@pytest.mark.parametrize(
    "text",
    [
        "Mañana iremos a\nMadrid.",
        "Mañana iremos todos\njuntos.",
        "El puente fue inaugurado ayer por el alcalde Pedro\nSalas.",
    ],
)
def test_a_short_wrapped_text_stays_whole(text):
    assert sentences([text]) == [text.replace("\n", " ")]


def test_a_headline_over_wrapped_text():
    assert sentences([f"Un puente para Villanueva\n{BODY}\nReacciones\n{BODY}"]) == [
        "Un puente para Villanueva",
        *PROSE,
        "Reacciones",
        *PROSE,
    ]


def test_wrapped_items_of_a_list():
    items = ["- " + sentence.rstrip(".") for sentence in PROSE[:4]]
    text = "\n".join(textwrap.fill(item, 50, subsequent_indent="  ") for item in items)
    assert sentences([text]) == items


def test_a_paragraph_a_line():
    paragraph = " ".join(PROSE * 2).rstrip(".")
    assert len(sentences([f"{paragraph}\nMarta Ibáñez habla\n{paragraph}"])) == 21


@pytest.mark.parametrize("seed", range(8))
def test_where_a_long_text_is_cut_changes_nothing(seed):
    random = Random(seed)
    blocks = [
        BODY,
        BODY.upper(),
        "Un titular",
        "- uno\n- dos",
        "a\nB\nc.",
        "",
        "Una pala-\nbra",
        " " * 700,
        *PROSE,
    ]
    text = "\n".join(random.choices(blocks, k=25)).replace(".", "", 20)
    cuts = sorted(random.sample(range(len(text)), len(text) // 25))
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert sentences(pieces) == sentences([text])
