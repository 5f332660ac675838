"""Toolbox and Shoebox files with the markers of MDF (Coward and Grimes 1995), such as `\\lx` and `\\ps`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from morphfst.dictionaries.headwords import Headword, by_label
from morphfst.errors import MorphError
from morphfst.limits import MAX_TABLE_BYTES
from morphfst.text.files import FilePath, display_name, read_text

FIELD_START = re.compile(r"^[ \t]*\\(\S+)", re.MULTILINE)
FORM_MARKER = re.compile(r"pdv|sg|pl|[1-4][sdp]|1[ie]")
GLOSS_MARKERS = ("ge", "gn", "gr", "de", "dn", "dr")  # the most wanted first


@dataclass
class _Record:
    lemma: str
    senses: list[dict[str, str]] = field(default_factory=lambda: [{}])  # one for each `\ps`
    forms: list[str] = field(default_factory=list)

    def add(self, marker: str, value: str) -> None:
        if marker == "lc":
            self.lemma = value
        elif FORM_MARKER.fullmatch(marker):
            self.forms += re.split("[;,]", value)
        elif marker == "ps" and "ps" in self.senses[-1]:
            self.senses.append({marker: value})
        else:
            self.senses[-1].setdefault(marker, value)

    def headwords(self) -> list[Headword]:
        is_affix = self.lemma.strip("-=") != self.lemma
        senses = ((sense.get("ps") or sense.get("pn", ""), _gloss(sense)) for sense in self.senses)
        return by_label(self.lemma, senses, self.forms) if self.lemma and not is_affix else []


def read_toolbox(path: FilePath, encoding: str = "utf-8") -> Iterator[Headword]:
    """A subentry is a headword too. Affixes, which begin or end with a hyphen, are left out."""
    _, *pieces = FIELD_START.split("".join(read_text(path, encoding, limit=MAX_TABLE_BYTES)))
    records: list[_Record] = []
    for marker, text in zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True):
        value = " ".join(text.split())
        if marker in ("lx", "se"):
            records.append(_Record(value))
        elif records and value:
            records[-1].add(marker, value)
    if not records:
        raise MorphError(f"{display_name(path)} has no \\lx marker, with which an entry of MDF begins")
    for record in records:
        yield from record.headwords()


def _gloss(sense: dict[str, str]) -> str:
    """MDF separates glosses with a semicolon, and joins the words of one with an underscore."""
    gloss = next((sense[marker] for marker in GLOSS_MARKERS if marker in sense), "")
    return gloss.partition(";")[0].replace("_", " ")
