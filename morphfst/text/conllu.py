"""Reading treebanks in CoNLL-U, the format of Universal Dependencies, and in CoNLL-U Plus."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from morphfst.errors import MorphError
from morphfst.tags import Tag, join_features
from morphfst.text.files import FilePath, display_name, read_lines

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
COLUMNS_COMMENT = "# global.columns = "  # with which a file of CoNLL-U Plus begins


class Joined(str):
    """A word that is part of the same multiword token as the word before it.

    It only marks words on their way into training. Kernels take no subclass of `str`.
    """

    __slots__ = ()


class TreebankWord(NamedTuple):
    """A lemma or tag that the file leaves blank is None."""

    form: str
    lemma: str | None
    tag: Tag | None
    misc: str = "_"
    relation: str = "_"  # DEPREL
    head: int = 0  # how many words further on its head stands, or back if negative; 0 if it has none
    token: str = ""  # the multiword token that it is part of
    is_joined: bool = False  # whether the word before it is part of that token too

    @property
    def marked_form(self) -> str:
        return Joined(self.form) if self.is_joined else self.form


Sentences = Sequence[Sequence[TreebankWord]]


def read_treebank(
    path: FilePath, encoding: str = "utf-8", checked: Callable[[Tag], Tag] | None = None
) -> Iterator[list[TreebankWord]]:
    """The words of each sentence, without empty nodes. `checked` may mend a tag, or raise for it."""
    columns: Sequence[str] = COLUMNS
    sentence: list[TreebankWord] = []
    token, joined = "", range(0)
    for line_number, line in enumerate(read_lines(path, encoding), 1):
        line = line.removeprefix("\ufeff")  # files that were joined keep their marks
        try:
            if line.startswith(COLUMNS_COMMENT):
                columns = _named_columns(line)
            if line.startswith("#"):
                continue
            number, word = _parse_row(line, columns) if line.strip() else (1, None)
            if word and word.tag and checked:
                word = word._replace(tag=checked(word.tag))
        except MorphError as error:
            raise MorphError(f"{display_name(path)}, line {line_number}: {error}") from None
        if sentence and number == 1:
            yield sentence
            sentence = []
        if isinstance(number, range):
            token, joined = (word.form, number) if word else (token, joined)
        elif word and number in joined:
            sentence.append(word._replace(token=token, is_joined=number > joined.start))
            joined = joined if number < joined[-1] else range(0)
        elif word:
            sentence.append(word)
    if sentence:
        yield sentence


def read_treebanks(
    paths: Sequence[FilePath], encoding: str = "utf-8", checked: Callable[[Tag], Tag] | None = None
) -> Sentences:
    """The sentences of all the files, which make one treebank to learn from."""
    sentences = [words for path in paths for words in read_treebank(path, encoding, checked)]
    if not any(word.tag for words in sentences for word in words):
        raise MorphError(f"{', '.join(map(display_name, paths))}: no word has a part of speech")
    return sentences


def parse_word(line: str) -> TreebankWord | None:
    """None for a range or an empty node."""
    number, word = _parse_row(line, COLUMNS)
    return None if isinstance(number, range) else word


def _named_columns(comment: str) -> Sequence[str]:
    columns = list(_library().parse(comment)[0].default_fields or ())
    if "form" not in columns:
        raise MorphError("global.columns must name the columns, with FORM among them")
    return columns


def _parse_row(line: str, columns: Sequence[str]) -> tuple[int | range, TreebankWord | None]:
    """A word with its number, a multiword token with those of its words, or an empty node with none."""
    count = line.count("\t") + 1
    if count < len(columns) or (count > len(columns) and "".join(line.split("\t")[len(columns) :]).strip()):
        raise MorphError(f"a CoNLL-U row has {len(columns)} columns separated by tabs, but this has {count}")
    row = _library().parser.parse_line(line if count > 1 else f"{line}\t", columns, _AS_TEXT)
    number, form, lemma, head = _parse_id(row.get("id", "0")), row["form"], row.get("lemma"), row.get("head")
    if isinstance(number, range):
        return number, TreebankWord(form, None, None) if number else None
    if not form:
        raise MorphError("the form is blank")
    return number, TreebankWord(
        form,
        lemma if lemma and (lemma != "_" or form == "_") else None,
        _parse_tag(row.get("upos", "_"), row.get("feats", "_")),
        row.get("misc", "").strip() or "_",
        row.get("deprel", "_"),
        int(head) - number if head and head.isdecimal() and len(head) < 9 and head != "0" else 0,
    )


# Ids and features repeat, so each distinct one is parsed once, and cells that nothing reads never.
_AS_TEXT = {"form": lambda cells, column: cells[column]}


@lru_cache(maxsize=1 << 12)
def _parse_id(text: str) -> int | range:
    try:
        number = _library().parser.parse_id_value(text[:40])
    except _library().exceptions.ParseException:
        number = None
    match number:
        case int():
            return number
        case first, "-", last:
            return range(first, last + 1)
        case _, ".", _:
            return range(0)
    raise MorphError(f"'{text[:40]}' is not a word's number, such as 3, 3-4 or 3.1")


@lru_cache(maxsize=1 << 14)
def _parse_tag(upos: str, feats: str) -> Tag | None:
    if upos.strip() in ("_", ""):
        return None
    features = _library().parser.parse_dict_value(feats.strip()) or {}
    for name, value in features.items():
        if not value:
            raise MorphError(f"'{name[:40]}' is not a feature, such as Case=Nom")
    return Tag(upos.strip(), join_features(features))


@cache
def _library() -> Any:
    """Imported on first use, since tagging seldom needs it."""
    import conllu

    return conllu
