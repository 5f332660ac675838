"""What a build keeps in the grammar's folder, so that the next one redoes only what an edit has changed."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b

from morphfst import storage
from morphfst.analysis.compiled import FORMAT
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.segments import Inflected, Lemmas, inflect
from morphfst.errors import MorphError
from morphfst.grammar.folder import BUILD_FOLDER
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.tables import Mistakes
from morphfst.storage import Contents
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
    """The forms of each class of lexicon.tsv. After a row is edited, only its class meets the rules again."""

    def __init__(self, cache: Cache, depends: Contents) -> None:
        self.cache, self.depends = cache, depends
        self.known = cache.read("classes", depends) or {}
        self.used: Contents = {}

    def inflect(self, inflector: Inflector, paradigm: Paradigm, marks: Marks, lemmas: Lemmas) -> Inflected:
        """As `segments.inflect`."""
        described = [repr([paradigm.name, marks, lemmas.listed]), *lemmas.keys, *lemmas.printed]
        key = blake2b("\n".join(described).encode(), digest_size=16).hexdigest()
        if key in self.known:
            self.used[key] = self.known[key]
            return Inflected.restored(self.known[key])
        forms = inflect(inflector, paradigm, marks, lemmas)
        self.used[key] = forms.stored()
        return forms

    def save(self) -> None:
        if self.used.keys() != self.known.keys():
            self.cache.write("classes", self.depends, self.used)
