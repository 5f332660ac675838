"""What to read and what to write."""

from typing import NamedTuple

INPUTS = ("text", "lines", "tokens", "conllu")
FORMATS = ("conllu", "table", "jsonl", "vertical")


class Options(NamedTuple):
    input: str = "text"
    format: str = "conllu"
    encoding: str = "utf-8"
    confidence: bool = False
    rejected: bool = False
    least_certain: int = 0  # write only this many sentences, the most doubtful first
    jobs: int = 1
    xpos: bool = False  # fill XPOS from the grammar's xpos.tsv
