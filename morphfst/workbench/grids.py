"""Lays the forms of a word out as a grammar book does: cases or persons down, numbers and genders across."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from morphfst.tags import Tag
from morphfst.workbench.layout import Section

ACROSS = ("Number", "Gender", "Animacy")
DOWN = ("Case", "Person")
VARIETY = "Style"  # such a form stands in brackets beside the standard one

Key = tuple[tuple[str, str], ...]
Grid = dict[tuple[Key, Key], dict[str, None]]  # the forms in each row and column


def grids(forms: Iterable[tuple[str, Tag]]) -> list[Section]:
    """Rows and columns keep the order of the forms. What they all share stands in the first title."""
    cells = [(text, {"POS": tag.upos, **tag.features}) for text, tag in forms]
    if not cells:
        return []
    shared = _shared([features for _, features in cells])
    blocks: dict[Key, Grid] = defaultdict(lambda: defaultdict(dict))
    for text, features in cells:
        own = {name: value for name, value in features.items() if name not in shared}
        variety = own.pop(VARIETY, None)
        row, column = _take(own, DOWN), _take(own, ACROSS)
        blocks[tuple(own.items())][row, column][f"{text} ({variety})" if variety else text] = None
    sections = [_section(_label(title), grid) for title, grid in _joined(blocks)]
    first = f"{_label(tuple(shared.items()))}\n{sections[0].title}".strip()
    return [sections[0]._replace(title=first), *sections[1:]]


def _shared(tags: Sequence[Mapping[str, str]]) -> dict[str, str]:
    return {name: value for name, value in tags[0].items() if all(tag.get(name) == value for tag in tags)}


def _take(features: dict[str, str], names: Sequence[str]) -> Key:
    return tuple((name, features.pop(name)) for name in names if name in features)


def _joined(blocks: Mapping[Key, Grid]) -> list[tuple[Key, Grid]]:
    """Blocks with no cases, such as the tenses of a verb, share a grid if they have the same columns."""
    groups: dict[object, list[Key]] = defaultdict(list)
    for title, grid in blocks.items():
        has_cases = any(name == "Case" for row, _ in grid for name, _ in row)
        groups[title if has_cases else frozenset(column for _, column in grid)].append(title)
    joined = []
    for titles in groups.values():
        common = tuple(_shared([dict(title) for title in titles]).items())
        grid = {
            ((*(pair for pair in title if pair not in common), *row), column): texts
            for title in titles
            for (row, column), texts in blocks[title].items()
        }
        joined.append((common, grid))
    return joined


def _section(title: str, grid: Grid) -> Section:
    """A form that does not tell the genders apart is repeated under each, and needs no column of its own."""
    written = list(dict.fromkeys(column for _, column in grid))
    finer = {key: [other for other in written if key and set(key) < set(other)] for key in written}
    columns = [key for key in written if len(finer[key]) < 2]
    firsts = list(dict.fromkeys(key[:size] for size in (1, 2, 3) for key in written))
    columns.sort(key=lambda key: [firsts.index(key[:size]) for size in (1, 2, 3)])
    rows = []
    for row in dict.fromkeys(row for row, _ in grid):
        line = [_label(row, DOWN)]
        for column in columns:
            keys = [key for key in written if key == column or (key not in columns and column in finer[key])]
            line.append(", ".join({text: None for key in keys for text in grid.get((row, key), ())}))
        rows.append(line)
    return Section(title, ["", *(_label(column, ACROSS) for column in columns)], rows)


def _label(key: Key, plain: Sequence[str] = ()) -> str:
    return " ".join(value if name == "POS" or name in plain else f"{name}={value}" for name, value in key)
