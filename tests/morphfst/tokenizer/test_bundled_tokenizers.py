import pytest

from morphfst import Analyzer
from morphfst.tokenizer import Tokenizer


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
    assert " | ".join(map(" ".join, Tokenizer(Analyzer.load(code)).sentences([text]))) == expected
