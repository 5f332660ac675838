"""What to read and what to write."""

import os
from typing import NamedTuple

INPUTS = ("text", "lines", "tokens", "conllu")


class Format(NamedTuple):
    writer: str  # its module and class, which are imported only when they are used
    suffixes: tuple[str, ...]  # the names after -o that choose it; files in a folder get the first


FORMATS = {
    "conllu": Format("taggers.formats.writer.ConlluWriter", (".conllu",)),
    "table": Format("taggers.formats.others.TableWriter", (".table",)),
    "jsonl": Format("taggers.formats.others.JsonWriter", (".jsonl",)),
    "vertical": Format("taggers.formats.others.VerticalWriter", (".vert", ".vrt")),
    "tsv": Format("taggers.formats.others.RowWriter", (".tsv", ".csv", ".json")),
    "xlsx": Format("taggers.formats.workbook.WorkbookWriter", (".xlsx",)),
    "cg": Format("taggers.formats.cg.CgWriter", (".cg",)),
    "interlinear": Format("taggers.formats.interlinear.InterlinearWriter", (".igt",)),
    "latex": Format("taggers.formats.interlinear.LatexWriter", (".tex",)),
    "html": Format("taggers.formats.interlinear.HtmlWriter", (".html", ".htm")),
}
BY_SUFFIX = {suffix: name for name, each in FORMATS.items() for suffix in each.suffixes}


class Options(NamedTuple):
    input: str = "text"
    format: str = "conllu"
    encoding: str = "utf-8"
    confidence: bool = False
    rejected: bool = False
    least_certain: int = 0  # write only this many sentences, the most instructive first
    jobs: int = 1
    xpos: bool = False  # fill XPOS from the grammar's xpos.tsv
    gloss: bool = False  # add MSeg and MGloss


def is_folder(output: str | None) -> bool:
    """Whether `-o` asks for a file for each input."""
    return output is not None and (os.path.isdir(output) or output.endswith(("/", os.sep)))
