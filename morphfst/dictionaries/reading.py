"""Opens a dictionary of any format, which is known by what the file holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from morphfst.dictionaries.form_tables import Entry, data_rows, has_forms, table_entries
from morphfst.dictionaries.headwords import Headword, Inflection
from morphfst.dictionaries.hunspell import hunspell_files, read_hunspell
from morphfst.dictionaries.labels import Labels, read_labels
from morphfst.dictionaries.lemma_lists import read_lemma_list
from morphfst.dictionaries.lift import read_lift
from morphfst.dictionaries.toolbox import read_toolbox
from morphfst.errors import MorphError
from morphfst.grammar.tables import read_table
from morphfst.limits import MAX_TABLE_BYTES
from morphfst.text.conllu import read_treebank
from morphfst.text.files import FilePath, check_size, display_name, read_lines

OPENING_LINES = 20  # by which the format is known
TREEBANK_ROW = re.compile(r"[0-9]+([-.][0-9]+)?(\t[^\t]*){5}")
MARKER = re.compile(r"\\(lx|_sh)\b", re.IGNORECASE)


class DictionaryFile(NamedTuple):
    """A file gives either headwords or tagged forms, and each can be had from the other."""

    path: FilePath
    headwords: list[Headword]
    entries: list[Entry]

    def as_headwords(self) -> list[Headword]:
        """A form with no lemma is taken for its own."""
        forms: dict[tuple[str, str], dict[Inflection, None]] = defaultdict(dict)
        for form, lemma, tag, _ in self.entries:
            forms[lemma or form, tag.upos][Inflection.between(lemma or form, form, tag)] = None
        return self.headwords or [Headword(*key, "", tuple(found)) for key, found in forms.items()]

    def as_entries(self, labels: Labels | None = None) -> list[Entry]:
        """The forms of a headword get the tag that its label stands for, if that has a part of speech."""
        return self.entries or list(_entries(self.headwords, labels or read_labels(None, self.headwords)))


def open_dictionary(path: FilePath, encoding: str = "utf-8") -> DictionaryFile:
    """Hunspell, LIFT, Toolbox, UniMorph, a treebank, a table of forms, or a list of lemmas."""
    if path == "-":
        raise MorphError("a dictionary must be a file, not standard input")
    check_size(path, MAX_TABLE_BYTES)
    name, opening = str(path).lower().removesuffix(".gz"), _opening(path, encoding)
    headwords: Iterable[Headword] = ()
    entries: list[Entry] = []
    if name.endswith(".lift") or opening[0].startswith(("<?xml", "<lift")):
        headwords = read_lift(path)
    elif opening[0].startswith("\\") or any(map(MARKER.match, opening)):
        headwords = read_toolbox(path, encoding)
    elif files := hunspell_files(path):
        headwords = read_hunspell(*files)
    elif TREEBANK_ROW.match(opening[0]):
        words = (word for sentence in read_treebank(path, encoding) for word in sentence)
        entries = [Entry(word.form, word.lemma, word.tag) for word in words if word.tag]
    elif has_forms(rows := data_rows(read_table(path, encoding))):
        entries = table_entries(display_name(path), rows)
    else:
        headwords = read_lemma_list([cells for _, cells in rows])
    dictionary = DictionaryFile(path, list(headwords), entries)
    if not (dictionary.headwords or entries):
        raise MorphError(f"{display_name(path)} has no word with a tag, and no headword")
    return dictionary


def dictionary_files(paths: Iterable[FilePath]) -> list[str]:
    """With the affix files, so that no output replaces one."""
    return [str(file) for path in paths for file in (path, *(hunspell_files(path) or ()))]


def _opening(path: FilePath, encoding: str) -> list[str]:
    """The first lines that hold data. A workbook, or a file that states another encoding, shows none."""
    with suppress(MorphError):
        lines = (line.strip() for line in read_lines(path, encoding))
        return list(islice((line for line in lines if line and line[0] != "#"), OPENING_LINES)) or [""]
    return [""]


def _entries(headwords: Iterable[Headword], labels: Labels) -> Iterator[Entry]:
    for headword in headwords:
        if (tag := labels[headword.label]) and tag.upos:
            forms = dict.fromkeys([headword.lemma, *headword.forms])
            yield from (Entry(form, headword.lemma, tag) for form in forms)
