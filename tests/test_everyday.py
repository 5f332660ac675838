"""Everyday sentences of the kinds that taggers stumble on, in tests/everyday. They are model-written.

`## kind` heads a group. A case is `language|text|expected`, with the token in question in [[ ]]. What is
expected is `#2` for two sentences, or words such as `lemma UPOS Name=Value`, joined by ` + `. A lemma may be
`*`, a part of speech `AUX/VERB`, and after `~` only the first word is checked.
"""

from functools import cache
from pathlib import Path

import pytest

from taggers import Tagger

pytestmark = pytest.mark.compiled

FILES = sorted(Path(__file__).with_name("everyday").glob("*.txt"))
CASES = [line for path in FILES for line in path.read_text("utf-8").splitlines() if line[:1].isalpha()]
tagger = cache(Tagger.load)


def as_expected(word, expected):
    """The word, written like what is expected of it."""
    lemma, upos, *features = expected.split()
    names = [feature.partition("=")[0] for feature in features]
    return " ".join(
        [
            lemma if lemma.lower() in ("*", word.lemma.lower()) else word.lemma,
            upos if word.tag.upos in upos.split("/") else word.tag.upos,
            *(f"{name}={word.tag.get(name)}" for name in names),
        ]
    )


@pytest.mark.parametrize("case", CASES)
def test_a_sentence(case):
    language, marked, expected = case.split("|")
    start, end = marked.index("[["), marked.index("]]") - 2
    sentences = tagger(language).tag(marked.replace("[[", "").replace("]]", ""))
    if expected.startswith("#"):
        assert len(sentences) == int(expected[1:])
        return
    words = [word for words in sentences for word in words if word.start < end and word.end > start]
    wanted = expected.lstrip("~").split(" + ")
    words = words[:1] if expected.startswith("~") else words
    assert len(words) == len(wanted), words
    assert list(map(as_expected, words, wanted)) == wanted
