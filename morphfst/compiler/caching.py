"""What a build keeps in the grammar's folder, so that the next one redoes only what an edit has changed."""

import os
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b

from morphfst import storage
from morphfst.analysis.compiled import FORMAT
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.part_builder import Cells, cells_of
from morphfst.compiler.segments import Inflected, Lemmas, inflect
from morphfst.errors import MorphError
from morphfst.grammar.folder import BUILD_FOLDER
from morphfst.grammar.morphotactics import Base
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.tables import Mistakes
from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text.files import read_bytes, write_bytes


class Cache:
    """A file for each name. It holds while all that it `depends` on is as it was."""

    def __init__(self, folder: str, made_by: object, mistakes: Mistakes) -> None:
        self.folder, self.made_by, self.mistakes = os.path.join(folder, BUILD_FOLDER), made_by, mistakes

    def part(self, name: str, depends: Contents, build: Callable[[], Contents]) -> Contents:
        """What is kept under the name, or else what `build` gives."""
        part = self.read(name, depends)
        if part is None:
            part = build()
            self.write(name, depends, part)
        return part

    def read(self, name: str, depends: Contents) -> Contents | None:
        with suppress(MorphError):
            cached: Contents = storage.unpack("part", FORMAT, read_bytes(self._path(name)), name, dict)
            if cached.pop("key", None) == [depends, self.made_by]:
                return cached
        return None

    def write(self, name: str, depends: Contents, part: Contents) -> None:
        """Nothing is kept once a mistake has been found, so that it is found again."""
        if self.mistakes.found:
            return
        with suppress(MorphError, OSError):  # a folder that cannot be written only loses its cache
            os.makedirs(self.folder, exist_ok=True)
            write_bytes(
                self._path(name), storage.pack("part", FORMAT, part | {"key": [depends, self.made_by]})
            )

    def _path(self, name: str) -> str:
        return os.path.join(self.folder, f"{name}.part")


class ClassCache:
    """The forms and tags of each class of lexicon.tsv, so that an edited row affects only its own class."""

    def __init__(self, inflector: Inflector, known: Contents | None = None) -> None:
        """`known` is what an earlier one had `used`, with the same rules and paradigms."""
        self.inflector, self.known = inflector, known or {}
        self.used: Contents = {}
        self._tag = cache(lambda text: Tag(*text.split("\t")) if text else None)

    def inflect(self, paradigm: Paradigm, marks: Marks, lemmas: Lemmas) -> Inflected:
        """As `segments.inflect`."""
        key = _digest(repr([paradigm.name, marks, lemmas.listed]), *lemmas.keys, *lemmas.printed)
        if key in self.known:
            self.used[key] = self.known[key]
            return Inflected.restored(self.known[key])
        forms = inflect(self.inflector, paradigm, marks, lemmas)
        self.used[key] = forms.stored()
        return forms

    def cells(self, paradigm: Paradigm, base: Base) -> Cells:
        """As `part_builder.cells_of`."""
        key = _digest(paradigm.name, repr(base))
        if key in self.known:
            texts, shares = self.used[key] = self.known[key]
            return list(map(self._tag, str(texts, "utf-8").split("\n")[:-1])), shares
        tags, shares = cells_of(paradigm, base)
        self.used[key] = "".join("\t".join(tag or ()) + "\n" for tag in tags).encode(), array("d", shares)
        return tags, shares


def _digest(*lines: str) -> str:
    return blake2b("\n".join(lines).encode(), digest_size=16).hexdigest()
