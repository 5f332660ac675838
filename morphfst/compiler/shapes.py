"""The part for numbers and acronyms that take endings: the forms of the stems that they sound like."""

from collections.abc import Sequence

from morphfst.analysis.kinds import Casing, Source
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.part_builder import Kind
from morphfst.compiler.segments import Lemmas, inflect
from morphfst.compiler.stem_lists import StemList
from morphfst.grammar.notation import make_tag
from morphfst.grammar.words import InflectingShape
from morphfst.storage import Contents
from morphfst.tags import Tag


def shape_source(tag: Tag) -> Source:
    """The source that `analyze` names for a shape with this tag."""
    is_number = tag.upos == "NUM" or tag.get("NumType") or tag.get("NumForm")
    return Source.NUMBER if is_number else Source.ABBREVIATION if tag.get("Abbr") else Source.SHAPE


def build_shapes(shapes: Sequence[InflectingShape], inflector: Inflector) -> Contents:
    """Row n of `shapes` is kind n of the part."""
    part = StemList()
    for shape in shapes:
        kind = Kind(
            shape_source(make_tag({**shape.paradigm.tag, **shape.features})), Casing.LOWER, shape.paradigm
        )
        first = part.add_inflecting(kind, shape.paradigm.base(shape.features))
        lemmas = list(map(inflector.alphabet.spell, shape.sounds_like))
        stems = {place: (stem, dict[str, str]()) for place, stem in enumerate(shape.sounds_like)}
        forms = inflect(inflector, shape.paradigm, (), Lemmas(lemmas, lemmas, stems))
        part.add_class(shape.paradigm, forms, lemmas, [first] * len(lemmas), [shape.weight] * len(lemmas))
    return part.contents()
