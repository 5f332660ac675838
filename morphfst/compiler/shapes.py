"""The part for numbers and acronyms that take endings: the forms of the stems that they sound like."""

from collections.abc import Sequence

from morphfst.analysis.kinds import Casing, Source
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.parts import Kind, PartBuilder, Stem
from morphfst.grammar.notation import make_tag
from morphfst.grammar.words import InflectingShape
from morphfst.storage import Contents
from morphfst.tags import Tag


def shape_source(tag: Tag) -> Source:
    is_number = tag.upos == "NUM" or tag.get("NumType") or tag.get("NumForm")
    return Source.NUMBER if is_number else Source.ABBREVIATION if tag.get("Abbr") else Source.SHAPE


def build_shapes(shapes: Sequence[InflectingShape], inflector: Inflector) -> Contents:
    """Row n of `shapes` is kind n of the part."""
    part = PartBuilder()
    for shape in shapes:
        kind = Kind(
            shape_source(make_tag({**shape.paradigm.tag, **shape.features})), Casing.LOWER, shape.paradigm
        )
        first = part.add_inflecting(kind, shape.paradigm.base(shape.features))
        stems = [
            Stem(stem, inflector.alphabet.spell(stem), first, shape.weight) for stem in shape.sounds_like
        ]
        part.add_stems(inflector, shape.paradigm, (), stems)
    return part.contents()
