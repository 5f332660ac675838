"""Reading treebanks in CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.tags import Tag, join_features
from morphfst.text.files import FilePath, display_name, read_lines

COLUMNS = 10
_RANGE_OR_EMPTY_NODE = re.compile(r"[0-9]+[-.][0-9]+")


class Word(NamedTuple):
    """A lemma or tag that the file leaves blank is None."""

    form: str
    lemma: str | None
    tag: Tag | None
    misc: str = "_"
    relation: str = "_"  # DEPREL


def read_treebank(path: FilePath, encoding: str = "utf-8") -> Iterator[list[Word]]:
    """The words of each sentence, without the ranges of multiword tokens and without empty nodes."""
    sentence: list[Word] = []
    for number, line in enumerate(read_lines(path, encoding), 1):
        line = line.removeprefix("\ufeff")  # files that were joined keep their marks
        if line.startswith("#"):
            continue
        if sentence and (not line.strip() or line.startswith("1\t")):
            yield sentence
            sentence = []
        if line.strip():
            try:
                word = parse_word(line)
            except MorphError as error:
                raise MorphError(f"{display_name(path)}, line {number}: {error}") from None
            if word:
                sentence.append(word)
    if sentence:
        yield sentence


def parse_word(line: str) -> Word | None:
    """None for a range or an empty node."""
    cells = line.split("\t")
    if len(cells) < COLUMNS or any(map(str.strip, cells[COLUMNS:])):
        raise MorphError(f"a CoNLL-U row has {COLUMNS} columns separated by tabs, but this has {len(cells)}")
    number, form, lemma, upos, _, feats = cells[:6]
    if not number.isdigit():
        if _RANGE_OR_EMPTY_NODE.fullmatch(number):
            return None
        raise MorphError(f"'{number[:40]}' is not a word's number, such as 3, 3-4 or 3.1")
    if not form:
        raise MorphError("the form is blank")
    has_lemma = lemma and (lemma != "_" or form == "_")
    return Word(
        form, lemma if has_lemma else None, _parse_tag(upos, feats), cells[9].strip() or "_", cells[7]
    )


@lru_cache(maxsize=1 << 14)
def _parse_tag(upos: str, feats: str) -> Tag | None:
    upos, feats = upos.strip(), feats.strip()
    if upos in ("_", ""):
        return None
    features = {}
    for feature in feats.split("|") if feats not in ("_", "") else ():
        name, _, value = feature.partition("=")
        if not name or not value:
            raise MorphError(f"'{feature[:40]}' is not a feature, such as Case=Nom")
        features[name] = value
    return Tag(upos, join_features(features))
