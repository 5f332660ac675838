"""A compiled grammar, opened and checked: the arrays and tables that lookup needs."""

import json
import zlib
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from morphfst import storage
from morphfst.analysis.cascade import Cascade
from morphfst.analysis.endings import Endings
from morphfst.analysis.finder import Finder
from morphfst.analysis.lookup import Lookup
from morphfst.analysis.readings import Readings
from morphfst.analysis.stems import StemModel
from morphfst.analysis.transducer import Transducer
from morphfst.analysis.weights import WeightTable
from morphfst.bounds import check_range
from morphfst.errors import MorphError
from morphfst.grammar.options import check_option
from morphfst.storage import Contents, Loaded
from morphfst.tags import Tag
from morphfst.text.case import LetterCase
from morphfst.text.shapes import Shapes
from morphfst.text.spelling import HYPHEN, Spelling

if TYPE_CHECKING:
    from morphfst.analysis.compounds import Compounds
    from morphfst.analysis.paths import PathReader
    from morphfst.grammar.tables import Table

FORMAT, OLDEST_FORMAT = 4, 3
DEFAULT_NAME_ODDS = 0.5
MAX_UNPACKED_BYTES = 1 << 29


class Origin(NamedTuple):
    """The paradigm, marks and cell that a reading comes from."""

    paradigm: str
    marks: tuple[str, ...]
    cell: int  # among the paradigm's listed cells
    morphemes: tuple[int, ...] = ()  # in place of a cell, if the paradigm is a graph


class CompiledGrammar:
    def __init__(self, data: bytes | memoryview, name: str, contents: Contents) -> None:
        self.data = data
        self.name = name
        self.contents = contents
        self.provenance: Contents = dict(contents["provenance"])
        self.options: Contents = dict(contents["options"])
        try:
            for option, value in self.options.items():
                check_option(option, value)
        except MorphError as error:
            raise ValueError(error) from None
        self.code = str(self.options["code"])
        self.name_odds = float(self.options.get("name_odds", DEFAULT_NAME_ODDS))
        self.tags = [Tag(str(upos), str(feats), str(hidden)) for upos, feats, hidden in contents["tags"]]
        printed_tags = contents["printed_tags"]
        if not self.tags or len(printed_tags) != len(self.tags):
            raise ValueError("each tag needs a printed one")
        "".join(map("".join, self.tags)).encode()  # raises for what could not be printed
        check_range(printed_tags, 0, len(self.tags))
        self.abbreviations = frozenset(map(str, contents["abbreviations"]))
        letters, variants, lookalikes = contents["spelling"]
        case = LetterCase("", contents.get("case", ()))
        self.spelling = Spelling(letters, variants, lookalikes, case, contents.get("informal", ()))
        self.lower_lemmas = self.options.get("lemma_case") == "lower" or not self.spelling.has_case
        self.readings = Readings(contents["readings"], self.tags, printed_tags, self.lower_lemmas)
        self.has_graph = "graph" in contents
        self.has_syntactic_words = bool(contents.get("has_syntactic_words"))
        self.compound_joints = [str(row[0]) for row in contents.get("compounds", ())]
        self.readings.has_bound_forms = "Bound" in self.options.get("features", ()) and bool(
            self.compound_joints
        )
        if self.has_graph:
            self.readings.read_path = self._read_path
        self.shapes = Shapes(contents["shapes"], 0, self.readings.count, self._shape_place)
        self.endings = Endings(
            self.options.get("endings_after", ()), contents.get("inflecting_shapes", ()), self._shape_place
        )
        self.claims = WeightTable(contents["claims"])
        self.transducers = {part: self.transducer(arrays) for part, arrays in contents["transducers"].items()}
        self.stand_ins = self.transducers.pop("shapes", None)
        self._packed = {
            (kind, part): contents[kind][part]
            for kind in ("generators", "arcs")
            for part in contents["transducers"]
        }
        self._tables: Contents = dict(contents["tables"])
        self.cascade()

    @classmethod
    def open(cls, data: bytes | memoryview, name: str) -> "CompiledGrammar":
        return storage.unpack("grammar", FORMAT, data, name, partial(cls, data, name), oldest=OLDEST_FORMAT)

    def transducer(self, arrays: Contents) -> Transducer:
        casings = self.contents["readings"]["casings"]
        return Transducer(**arrays, reading_count=self.readings.stored, casings=casings)

    def generator(self, part: str) -> Transducer:
        """A part turned around, from lemmas to forms."""
        first_reading = {"first_reading": self.contents["transducers"][part]["first_reading"]}
        return self._stored("generators", part, lambda arrays: self.transducer(arrays | first_reading))

    def arcs(self, part: str) -> list[memoryview]:
        """The columns of the part's arcs as they were before they were arranged for lookup."""
        return self._stored("arcs", part, lambda columns: list(columns.values()))

    def cascade(self, *, lexicon: bool = True, guesser: bool = True, longest_ending: bool = False) -> Cascade:
        cascade = Cascade(self.readings, self.transducers["lexicon"], self.claims, self.name_odds)
        cascade.uses_lexicon = lexicon
        if "lemma_weights" in self.contents:
            cascade.lemma_weights = WeightTable(self.contents["lemma_weights"])
        cascade.longest_ending = longest_ending
        cascade.guesser = self.transducers.get("guesser") if guesser else None
        if lexicon and (weights := self.contents["acquired"]):
            credits, stems = WeightTable(weights["credits"]), StemModel.of(weights["stems"])
            cascade.use_acquired(self.transducers["acquired"], credits, stems, weights["rarity"])
        return cascade

    def lookup(self, cascade: Cascade, *, with_compounds: bool = True, added: object = None) -> Lookup:
        finder = Finder(cascade, self.spelling, self.shapes, self.endings, self.stand_ins)
        finder.added = added
        if with_compounds and self.compound_joints:
            finder.compounds = cache(partial(self.compounds, cascade))
            finder.has_closed_compounds = not all(HYPHEN in joint for joint in self.compound_joints)
        return Lookup(finder)

    def compounds(self, cascade: Cascade) -> "Compounds":
        """For one thread, if the grammar has `compound_joints`."""
        from morphfst.analysis.compounds import Compounds

        parts = self.lookup(cascade, with_compounds=False)
        return Compounds(self.contents["compounds"], parts, self.readings, self.spelling, cascade.rarity)

    @cached_property
    def paths(self) -> "PathReader":
        """For the paradigms that are graphs, if it `has_graph`."""
        from morphfst.analysis.paths import PathReader

        def build(text: bytes) -> PathReader:
            return PathReader(self.name, self.readings, *json.loads(text))

        with self.readings.lock:  # there must be only one
            reader: PathReader = vars(self).get("paths") or self._unpacked(self.contents["graph"], build)
            vars(self)["paths"] = reader
        return reader

    def _read_path(self, root: int, morphemes: tuple[int, ...]) -> int:
        """The graph is unpacked for the first path, and later ones go straight to it."""
        self.readings.read_path = self.paths.new_reading
        return self.paths.new_reading(root, morphemes)

    @property
    def table_names(self) -> list[str]:
        return list(self._tables)

    def table(self, name: str) -> "Table | None":
        """A source table, such as `rules` or `from/cs`. All are kept but the acquired lexicon."""
        from morphfst.grammar.tables import Table

        def build(text: bytes) -> Table:
            file, cells = json.loads(text)
            return Table(str(file), [[str(cell) for cell in row] for row in cells])

        packed = self._tables.get(name)
        table: Table | None = None if packed is None else self._unpacked(packed, build)
        return table

    def attested_forms(self) -> list[str]:
        weights = self.contents["acquired"]
        return list(self._unpacked(weights["forms"], lambda text: text.decode().split())) if weights else []

    def origin(self, reading: int) -> Origin | None:
        """None for a word that is listed or known by its shape."""
        if reading < 0 or not (names := self._kind_names[self.readings.kinds[reading]]):
            return None
        if detail := self.readings.detail(reading):
            if detail.morphemes:
                return Origin(names[0], tuple(names[1:]), 0, detail.morphemes)
            reading = detail.root
        from bisect import bisect_left

        first = bisect_left(self.contents["readings"]["kinds"], self.readings.kinds[reading])
        return Origin(names[0], tuple(names[1:]), reading - first)

    @cached_property
    def _kind_names(self) -> list[list[str]]:
        return list(self._unpacked(self.contents["kind_names"], json.loads))

    def _shape_place(self, pattern: str) -> str:
        table = self.table("shapes")
        places = (
            [row.place("pattern") for row in table.rows("pattern") if row.get("pattern") == pattern]
            if table
            else []
        )
        return ", ".join([self.name, *places[:1]])

    def _stored(self, kind: str, part: str, build: Callable[[Contents], Loaded]) -> Loaded:
        return storage.unpack(
            "part",
            FORMAT,
            self._unpacked(self._packed[kind, part], bytes),
            self.name,
            build,
            oldest=OLDEST_FORMAT,
        )

    def _unpacked(self, packed: memoryview, parse: Callable[[bytes], Any]) -> Any:
        try:
            return parse(zlib.decompressobj().decompress(packed, MAX_UNPACKED_BYTES))
        except (zlib.error, RecursionError, TypeError, ValueError):
            raise MorphError(f"{self.name} is damaged; build it again") from None
