"""The Leipzig labels of UD features: `Number=Plur Case=Gen` is `PL.GEN`. They are listed in leipzig.tsv."""

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from morphfst.grammar.notation import NONE
from morphfst.grammar.tables import read_table

LABELS = os.path.join(os.path.dirname(__file__), "leipzig.tsv")
POSSESSOR = "[psor]"


class _Label(NamedTuple):
    place: int  # labels stand in the order of the table
    text: str
    not_for: list[str]  # parts of speech


def labels_of(features: Mapping[str, str], upos: str = "") -> str:
    """Features that the table lacks, and values that need no label, such as the indicative, are left out."""
    table, found = _table(), []
    for name, values in features.items():
        rows = [(table.get(f"{name}={value}") or table.get(name), value) for value in values.split(",")]
        shown = [(row, value) for row, value in rows if row and row.text != NONE and upos not in row.not_for]
        if shown:
            text = "/".join(row.text.replace("*", value.upper()) for row, value in shown)
            found.append((shown[0][0].place, name, text))
    own, possessor = (
        _joined(
            [
                text
                for _, name, text in sorted(found)
                if name.endswith(POSSESSOR) == is_possessor and name != "Case"
            ]
        )
        for is_possessor in (False, True)
    )
    cases = [text for _, name, text in found if name == "Case"]
    return ".".join(filter(None, [own, possessor and f"{possessor}.POSS", *cases]))


def affix_label(features: Mapping[str, str]) -> str:
    """An affix needs a gloss, so if its features have no label, their own names serve."""
    printed = {name: value for name, value in features.items() if value != NONE and value[0] != "("}
    names = (name if value == "Yes" else value for name, value in printed.items())
    return labels_of(printed) or ".".join(names).upper()


def _joined(labels: list[str]) -> str:
    """Person and number have no stop between them (rule 5)."""
    return re.sub(r"(?<=\b\d)\.(?=SG|PL|DU)", "", ".".join(labels))


@cache
def _table() -> dict[str, _Label]:
    return {
        row.get("feature"): _Label(
            row.number, row.get("label"), row.get("not for").split("/") if row.get("not for") else []
        )
        for row in read_table(LABELS).rows("feature", "label")
    }
