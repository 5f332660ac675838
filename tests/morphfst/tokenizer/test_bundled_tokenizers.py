from functools import cache

import pytest

from morphfst import Analyzer
from morphfst.tokenizer import Tokenizer


@cache
def tokenizer(code):
    return Tokenizer(Analyzer.load(code))


def shown(code, text):
    return " | ".join(map(" ".join, tokenizer(code).sentences([text])))


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("cs", "Prof. Novák přišel 5. května. Abych", "Prof . Novák přišel 5 . května . | Aby bych"),
        ("cs", "česko-německý", "česko - německý"),
        ("ru", "Пришёл А. П. Чехов, т. е. автор. Мы ушли.", "Пришёл А. П. Чехов , т. е. автор . | Мы ушли ."),
        ("ru", "из-за USB-кабеля в г. Москве", "из-за USB-кабеля в г. Москве"),
        ("es", "Dámelo al irse, cuéntamelo", "Da me lo a el ir se , cuenta me lo"),
        ("es", "tomate regalo parte perla baluarte Carlos", "tomate regalo parte perla baluarte Carlos"),
        ("pt", "fazê-lo dar-se-á guarda-chuva", "fazê lo dará se guarda-chuva"),
        ("pt", "nos rios ele nos disse", "em os rios ele nos disse"),
        ("pt", "o pelo pelo chão", "o pelo por o chão"),
        ("ca", "L’home del col·legi vol dir-ho", "L’ home de el col·legi vol dir ho"),
    ],
)
def test_text_is_cut_as_in_the_treebanks(code, text, expected):
    assert shown(code, text) == expected


@pytest.mark.parametrize(
    ("code", "text", "count"),
    [
        ("ru", "Данные приведены ниже (граф. 7 и далее).", 1),
        ("ru", "Лагерь стоял у хр. Черского.", 1),
        ("ru", "Взяли хлеб, соль и т. д. Дорога была долгой.", 2),
        ("ru", "У него нашли гепатит В. Лечение заняло год.", 2),
        ("ru", "Это книга А. Иванова и роман Л. Толстого.", 1),
        ("uk", "Купили хліб, сіль і т. д. Дорога була довга.", 2),
        ("cs", "Chybí mu vitamin D. Lékař to ví.", 2),
        ("es", "Murió en el 44 a. C. Roma lloró.", 2),
        ("es", "Cerraron la tienda.Todos se fueron.", 2),
        ("es", "Cerraron la tienda.¿Por qué?", 2),
        ("pt", "Onde estás?Volta para casa.", 2),
        ("ca", "Viu al Brasil.La seva germana no.", 2),
        ("cs", "Zavřeli obchod.Lidé odešli.", 2),
        ("ru", "Магазин закрыт.Люди ушли.", 2),
        ("cs", "Napsal J.Novák na adresu jan.Novak@firma.cz a www.Seznam.cz.", 1),
        ("es", "Abre informe.Docx, notas.Tex y llama a sistema.Salida.imprimir ahora.", 1),
    ],
)
def test_stops_that_do_and_do_not_end_sentences(code, text, count):
    assert shown(code, text).count("|") + 1 == count


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("ru", "Дай-ка дом-то нашёл-таки", "Дай - ка дом - то нашёл - таки"),
        ("ru", "кто-то чьи-то всё-таки кто-то-де", "кто-то чьи-то всё-таки кто-то - де"),
        ("uk", "Дай-но знав-таки", "Дай - но знав - таки"),
        *[(code, "F-16 A320", "F-16 A320") for code in ("ca", "cs", "es", "pt")],
        *[(code, "Ан-24 Т34", "Ан-24 Т34") for code in ("ru", "uk")],
        ("ca", "novel.la IL.LUSIÓ l'al.lèrgia il•lús iŀlús", "novel.la IL.LUSIÓ l' al.lèrgia il•lús iŀlús"),
        ("ca", "d´aigua l`home", "d´ aigua l` home"),
        ("uk", "м´яч п‘ять б`є ‘так‘", "м´яч п‘ять б`є ‘ так ‘"),
        ("cs", "Přišels, žes kohos včeras", "Přišel jsi , že jsi koho jsi včera jsi"),
        ("cs", "les nás čas a Jens", "les nás čas a Jens"),
        ("es", "envíalo digámoselo deme denle", "envía lo digamos se lo dé me den le"),
        ("pt", "diz-me digo-to", "diz me digo te o"),
        ("ca", "explica'ns-ho porta-li'l", "explica 'ns ho porta li 'l"),
    ],
)
def test_particles_names_lookalikes_and_clitics(code, text, expected):
    assert shown(code, text) == expected


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("cs", "Dobře roz-\nhodla", "Dobře rozhodla"),
        ("cs", "Dobře roz\xad\r\n   hod- \nla.", "Dobře rozhodla ."),
        ("cs", "DOBŘE ROZ-\nHODLA", "DOBŘE ROZHODLA"),
        ("cs", "Je česko-\n-polský", "Je česko - polský"),
        ("cs", "Má dvou-\nnebo třídenní", "Má dvou - nebo třídenní"),
        ("cs", "Tak přestanou-\nli", "Tak přestanou - li"),
        ("cs", "Pár flumbri-\nzantů", "Pár flumbrizantů"),
        ("ru", "Вышел из-\nза Ан-\n24", "Вышел из-за Ан-24"),
        ("pt", "Um guarda-\nchuva para fazê-\nlo", "Um guarda-chuva para fazê lo"),
        ("es", "Quiere decír-\nselo", "Quiere decir se lo"),
        ("es", "Quiere ca-\n\nsa", "Quiere ca - | sa"),
    ],
)
def test_words_broken_over_lines(code, text, expected):
    assert shown(code, text) == expected


def test_a_broken_word_keeps_its_place_in_the_input():
    [batch] = tokenizer("cs").batches(["Už roz-\r\n hodla."])
    assert (batch.starts[1], batch.ends[1], batch.joined) == (3, 15, {1: "rozhodla"})
