"""The recipes of the bundled models."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path

from taggers import Inputs
from taggers.model import PRETRAINED

BOOK = tomllib.loads(Path(PRETRAINED, "recipes.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Recipe:
    code: str
    data: Path
    raw: list[str]
    raw_sides: list[str] = field(default_factory=list)  # bitexts whose own side is raw text for acquisition
    annotated: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    bitext: dict[str, list[str]] = field(default_factory=dict)
    taught_sides: list[str] = field(default_factory=list)  # bitexts whose own side the encoder also reads
    encoder: str | None = None

    @classmethod
    def of(cls, code: str, data: Path) -> "Recipe":
        return cls(code, data, **BOOK["models"][code])

    @property
    def corpus(self) -> list[Path]:
        """All the raw text."""
        return [
            *(self.data / path for path in self.raw),
            *(self._side(name, self.code) for name in self.raw_sides),
        ]

    @property
    def taught_inputs(self) -> Inputs:
        """With the encoder, if it helps this language."""
        if not self.encoder:
            return self.inputs
        raw = [
            *(self.data / path for path in self.raw),
            *(self._side(n, self.code) for n in self.taught_sides),
        ]
        return replace(self.inputs, raw=raw, encoder=self.encoder)

    @property
    def inputs(self) -> Inputs:
        """Without the encoder. Its own treebank teaches a language more about contexts than raw text does."""
        return Inputs(
            grammar=self.code,
            raw=[] if self.annotated else [self.data / path for path in self.raw],
            sources=[(language, self.data / path) for language, path in self.sources.items()],
            bitexts=[
                (language, self._side(name, language), self._side(name, self.code))
                for language, names in self.bitext.items()
                for name in names
            ],
            annotated=[self.data / path for path in self.annotated],
        )

    def files(self) -> dict[str, list[str]]:
        """The files of each kind of evidence, by their paths in the data folder."""
        files: dict[str, list[str]] = {}
        named = [*(("acquired lexicon", path) for path in self.corpus), *self.taught_inputs.files()[1:]]
        for kind, path in named:
            files.setdefault(kind, []).append(Path(path).relative_to(self.data).as_posix())
        return files

    def credits(self) -> list[str]:
        paths = [path for paths in self.files().values() for path in paths]
        found = [
            next(text for start, text in BOOK["credits"].items() if path.startswith(start)) for path in paths
        ]
        return list(dict.fromkeys([*found, *([BOOK["credits"][self.encoder]] if self.encoder else [])]))

    def _side(self, corpus: str, language: str) -> Path:
        return self.data / "bitext" / corpus / f"{language}.txt.gz"
