"""Paradigms: columns with `like` inherited, each at the root of its part of the graph of slots."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from morphfst.errors import MorphError, unknown
from morphfst.grammar.affixes import Affix, underlying_form
from morphfst.grammar.alphabet import SUFFIX_BOUNDARY
from morphfst.grammar.columns import Column, Tails
from morphfst.grammar.continuations import MAX_DEPTH, GraphBuilder
from morphfst.grammar.morphotactics import Base, Morpheme, Morphotactics, Path, allowed_by, joined_affix
from morphfst.grammar.notation import NONE, Features, TagPattern
from morphfst.grammar.searching import ANY_TAG, likeliest_paths
from morphfst.grammar.tables import Mistakes
from morphfst.tags import Tag

# Up to this many ways through the slots are multiplied out, since lookup then finds each in a single step.
FEW_CELLS = 1000
LIKELY_CELLS = 500  # stand for a paradigm that has more, where a list is needed
ANY_STEM: Tails = (((), 1.0),)

Marks = tuple[str, ...]  # sorted


@dataclass(frozen=True)
class Cell:
    """One way through a paradigm's slots."""

    features: Features
    affix: Affix
    weight: float  # the share of the lemma's tokens
    morphemes: tuple[Morpheme, ...] = ()
    path: tuple[int, ...] = ()  # their numbers in the graph

    @classmethod
    def of(cls, graph: Morphotactics, path: Path, total: float = 1.0) -> "Cell":
        morphemes = tuple([graph.morphemes[number] for number in path.morphemes])
        return cls(path.own, joined_affix(morphemes), path.share / total, morphemes, path.morphemes)


@dataclass(frozen=True, eq=False)
class Paradigm:
    name: str
    tag: Features
    graph: Morphotactics
    start: int  # see `Base`
    root: int
    lemma: Affix
    stems: Mapping[str, str | None]  # what each named stem adds to the main one; None if it must be listed
    separable: tuple[str, ...]
    capital: bool
    switches: frozenset[str]  # its own marks, its name, and the names of those that it is like
    prior: float
    tails: Mapping[Marks, Tails]
    file: str
    place: str
    digraphs: tuple[str, ...] = ()  # of the alphabet, encoded
    is_slot: bool = False  # of a word or a derived lemma that only other paradigms lead to

    @property
    def is_continuation(self) -> bool:
        return self.is_slot or "POS" not in self.tag

    @cached_property
    def morphemes(self) -> list[Morpheme]:
        return [self.graph.morphemes[number] for number in self.graph.reachable(self.start, self.root)]

    @cached_property
    def is_listed(self) -> bool:
        """Whether `cells` has all its forms. Otherwise it is compiled as the graph that it is."""
        most = max(FEW_CELLS, 2 * len(self.morphemes))
        return all(m.is_plain for m in self.morphemes) and _count_paths(self.graph, self.root, most) <= most

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """All of them if it `is_listed`, and otherwise the likeliest that are one word."""
        return self.every_cell if self.is_listed else tuple(cell for _, cell in self.matching({}, ANY_TAG))

    @cached_property
    def every_cell(self) -> tuple[Cell, ...]:
        """Its slots multiplied out. Only for one that `is_listed`, or was so in a file of format 3."""
        base = self.base({})
        paths = list(self.graph.every_path(Path(base, base.start)))
        total = sum(path.share for path in paths)
        return tuple(Cell.of(self.graph, path, total) for path in paths)

    def matching(
        self, features: Features, pattern: TagPattern, most: int = LIKELY_CELLS
    ) -> list[tuple[Tag, Cell]]:
        """The cells of a word with these features whose tags match; of a graph, the `most` likeliest."""
        base = self.base(features)
        if self.is_listed:
            tagged = zip(self.cell_tags(base), self.cells, strict=True)
            return [(tag, cell) for tag, cell in tagged if tag and pattern.matches(tag)]
        paths = islice(likeliest_paths(self.graph, base, [pattern]), most)
        return [(words[0].tag, Cell.of(self.graph, path)) for path, words in paths]

    def base(self, features: Features, replaced: Sequence[TagPattern] = ()) -> Base:
        """A word's features replace the paradigm's, and a cell's replace both, the part of speech too."""
        shared, removed = {"POS": "X"} | dict(self.tag), {}
        demanded = {}  # features that the cells set, so that the word's choose among them
        for name, value in features.items():
            steers = name in self.graph.steering and value.startswith("(")
            if value == NONE:
                removed[name] = value
            elif name in self.inflected_features and name != "POS" and not steers:
                demanded[name] = value.strip("()")
            if name not in demanded or name in self.tag:
                shared[name] = value
        pairs = (tuple(sorted(part.items())) for part in (shared, demanded, removed))
        return Base(self.start, self.root, *pairs, tuple(map(allowed_by, replaced)))  # type: ignore[call-arg,arg-type]

    @lru_cache(maxsize=512)  # noqa: B019
    def cell_tags(self, base: Base) -> list[Tag | None]:
        """The tag of each of `cells`; None where the stem does not take its affixes."""
        if self.is_listed:
            return [base.tag(cell.features) for cell in self.cells]
        return [self.graph.first_tag(base, cell.path) for cell in self.cells]

    @cached_property
    def inflected_features(self) -> frozenset[str]:
        own = self.graph.reachable(self.start, self.root, within_word=True)
        pairs = (pair for number in own for pair in self.graph.morphemes[number].features)
        return frozenset(name for name, value in pairs if value != NONE)

    @cached_property
    def form_shares(self) -> Mapping[Affix, float]:
        """How a lemma's tokens are spread over its distinct forms. Cells with the same affix make one."""
        shares: dict[Affix, float] = defaultdict(float)
        for cell in self.cells:
            shares[cell.affix] += cell.weight
        return dict(shares)

    def underlying(self, stem: str, named: Mapping[str, str], affix: Affix) -> str:
        """What the rules see of a word with these listed stems; blank if it lacks the one that is needed."""
        if affix.stem in named:
            return underlying_form(named[affix.stem], affix, self.digraphs)
        addition = self.stems.get(affix.stem, "")
        return (
            ""
            if addition is None
            else underlying_form(stem + (addition and SUFFIX_BOUNDARY + addition), affix, self.digraphs)
        )

    def written(self, word: str) -> str:
        """With a capital, if the paradigm's words have one."""
        return word[:1].title() + word[1:] if self.capital else word


def resolve_paradigms(columns: Mapping[str, Column], mistakes: Mistakes) -> dict[str, Paradigm]:
    """The paradigms by their names in lower case. Those that a mistake has spoilt are left out."""
    lineages = {key: _lineage(column, columns, mistakes) for key, column in columns.items()}
    filled = {key: _inherited(lineage) for key, lineage in lineages.items()}
    linked = {name for column in columns.values() for name in column.linked_names(columns)}
    builder = GraphBuilder(filled, mistakes)
    paradigms = {}
    with mistakes.at("paradigms"):
        used = {key: column for key, column in filled.items() if "POS" in (column.tag or {}) or key in linked}
        slots = {key: builder.add_paradigm(column) for key, column in used.items()}
        graph = builder.graph()
        for key, column in used.items():
            with mistakes.at(column.place):
                if paradigm := _paradigm(column, lineages[key], graph, *slots[key]):
                    paradigms[key] = paradigm
    return paradigms


def _paradigm(
    column: Column, lineage: Sequence[Column], graph: Morphotactics, start: int, root: int
) -> Paradigm | None:
    tag = column.tag or {}
    is_slot = bool(column.word) or column.new_lemma is not None
    if not graph.slots[root].morphemes:
        if "POS" in tag:
            raise MorphError("this paradigm has no cells")
        return None
    paradigm = Paradigm(
        name=column.name,
        tag=tag,
        graph=graph,
        start=start,
        root=root,
        lemma=column.lemma
        or _first_affix(graph, Base(start, root, tuple(({"POS": "X"} | dict(tag)).items()))),
        stems=column.stems,
        separable=column.separable or (),
        capital=tag.get("POS") == "PROPN" if column.capital is None else column.capital,
        switches=frozenset([*(model.name.lower() for model in lineage), *(column.marks or ())]),
        prior=1.0 if column.prior is None else column.prior,
        tails={marks: tails for marks, tails in ({(): ANY_STEM} | column.tails).items() if tails},
        file=column.file,
        place=column.place,
        digraphs=column.digraphs,
        is_slot=is_slot,
    )
    if not paradigm.is_continuation:
        for name in {paradigm.lemma.stem, *(m.affix.stem for m in paradigm.morphemes)} - {"", *column.stems}:
            raise MorphError(f"a cell is built on the stem [{name}], but there is no row 'stem {name}'")
    return paradigm


def _first_affix(graph: Morphotactics, base: Base) -> Affix:
    """That of the first cell of each slot after the stem."""
    for path in graph.every_path(Path(base, base.start)):
        return joined_affix([m for number in path.morphemes if not (m := graph.morphemes[number]).is_prefix])
    return Affix()


def _count_paths(graph: Morphotactics, root: int, most: int) -> int:
    """Counting stops soon after `most`, which a loop always reaches."""
    count, arriving = 0, {root: 1}
    for _ in range(len(graph.slots) + 1):
        following: dict[int, int] = defaultdict(int)
        for slot, ways in arriving.items():
            count += ways * (slot < 0)
            for target in graph.successors(slot):
                following[target] += ways
        if not following or count > most:
            return count
        arriving = following
    return most + 1


def _lineage(column: Column, columns: Mapping[str, Column], mistakes: Mistakes) -> list[Column]:
    """The column, the one that it is like, and so on."""
    lineage = [column]
    while link := lineage[-1].like:
        model = columns.get(link.text.lower())
        if model is None:
            mistakes.add(link.place, unknown("paradigm", link.text, (c.name for c in columns.values())))
        elif any(model is heir for heir in lineage):
            circle = " > ".join(heir.name for heir in (*lineage, model))
            mistakes.add(link.place, f"'{model.name}' ({model.place}) is like itself: {circle}")
        elif len(lineage) >= MAX_DEPTH:
            mistakes.add(link.place, f"paradigms may be linked at most {MAX_DEPTH} deep")
        else:
            lineage.append(model)
            continue
        break
    return lineage


def _inherited(lineage: Sequence[Column]) -> Column:
    column = lineage[-1]
    for heir in lineage[-2::-1]:
        column = heir.filled_from(column)
    return column
