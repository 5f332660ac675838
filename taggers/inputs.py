"""What training is given: files and settings. The command line reads this too, so it imports no numpy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from morphfst.errors import MorphError, unknown
from morphfst.text.files import FilePath

TAGGERS = ("tnt", "wsabie", "hmm", "combined")
ALIGNER_NAMES = ("hmm", "fast-align")

# The published variants, by what they learn from.
SUPERVISED_METHODS = ("brants", "wsabie")
RUNGS = ("direct-scientific", "direct", "even", "cognates", "russified", "subtags")  # of the transfer ladder
PROJECTION_METHODS = ("type", "token", "type-token", "unambiguous")
METHODS = (*SUPERVISED_METHODS, *RUNGS, *PROJECTION_METHODS)

# How messages name the fields of `Inputs` that a method may need or refuse.
OPTIONS = {
    "grammar": "a grammar (-g)",
    "sources": "--source",
    "raw": "--raw",
    "bitexts": "--bitext",
    "dictionaries": "--dictionary",
    "annotated": "--annotated",
    "encoder": "--encoder",
}

Report = Callable[[str], None]  # is given a line about each step


@dataclass(frozen=True)
class Inputs:
    """The files to learn from, as the options of `morphtag train` name them."""

    grammar: FilePath | None = None
    raw: Sequence[FilePath] = ()
    sources: Sequence[tuple[str, FilePath]] = ()  # a language and a treebank of it
    bitexts: Sequence[tuple[str, FilePath, FilePath]] = ()  # a source language, its text, and ours
    dictionaries: Sequence[FilePath] = ()
    annotated: Sequence[FilePath] = ()
    vectors: FilePath | None = None
    alignments: Sequence[FilePath] = ()  # a Pharaoh file for each bitext, or none
    encoding: str = "utf-8"
    encoder: FilePath | None = None  # a folder, or a model's name on Hugging Face

    def __post_init__(self) -> None:
        if self.alignments and len(self.alignments) != len(self.bitexts):
            raise MorphError(
                f"{len(self.alignments)} --alignments for {len(self.bitexts)} --bitext; give one for each"
            )

    @property
    def paths(self) -> list[FilePath]:
        return [path for _, path in self.files()]

    def files(self) -> list[tuple[str, FilePath]]:
        """Each file with what it is."""
        return [
            *([("grammar", self.grammar)] if self.grammar else []),
            *(("raw text", path) for path in self.raw),
            *((f"{language} treebank", path) for language, path in self.sources),
            *((f"bitext from {language}", path) for language, *paths in self.bitexts for path in paths),
            *(("alignments", path) for path in self.alignments),
            *(("dictionary", path) for path in self.dictionaries),
            *(("annotated", path) for path in self.annotated),
            *([("word vectors", self.vectors)] if self.vectors else []),
        ]


@dataclass(frozen=True)
class Settings:
    """How to learn from them."""

    tagger: str = "combined"
    method: str | None = None  # a published variant; None is the best that we know
    seed: int = 0
    as_annotated: bool = False  # whether to keep annotation whose conventions are not the grammar's
    attributes: Sequence[str] | None = None  # the only features to project
    aligner: str | None = None
    tokenized: bool = False  # whether the bitexts are
    write_lexicon: FilePath | None = None  # where to put an acquired lexicon that context has refined
    keep_lexicon: bool = False  # whether to use the grammar as it is, and acquire nothing
    keep_encoder: bool = False  # whether the model also calls the encoder when it tags

    def __post_init__(self) -> None:
        if self.tagger not in TAGGERS:
            raise unknown("tagger", self.tagger, TAGGERS)
        if self.method and self.method not in METHODS:
            raise unknown("method", self.method, METHODS)
        if self.aligner and self.aligner not in ALIGNER_NAMES:
            raise unknown("aligner", self.aligner, ALIGNER_NAMES)
