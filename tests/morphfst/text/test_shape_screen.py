"""After many tokens a grammar's shapes are first tried as one pattern, which must change no answer."""

import pytest

from morphfst.text import shapes


@pytest.mark.parametrize(
    "patterns", [[r"\d+", r"a|b", r"(?=x)\w+"], [r"(a)b", r"(\w)\1"], [r"[^k]", r"(?i)ab"]]
)
def test_screening_changes_no_answer(patterns, monkeypatch):
    def answers(screened_after):
        monkeypatch.setattr(shapes, "SCREENED_AFTER", screened_after)
        found = shapes.Shapes([(pattern, "") for pattern in patterns], 0, 99, str)
        return [found.match(word, word) for word in ("12", "a", "ab", "AB", "cc", "xy", "K", "k", "?")]

    assert answers(0) == answers(99)
    assert any(answers(0))
