"""The tags that each word form may take, as a tagger wants them from a dictionary."""

from collections.abc import Iterable, Mapping

from morphfst.dictionaries.form_tables import Entry as Entry
from morphfst.dictionaries.reading import open_dictionary
from morphfst.tags import Tag
from morphfst.text.files import FilePath
from morphfst.text.spelling import plain

Dictionary = Mapping[str, Mapping[Tag, float]]


def read_dictionary(paths: Iterable[FilePath], encoding: str = "utf-8") -> dict[str, dict[Tag, float]]:
    """For each form in the files, its tags with their weights."""
    return tag_weights(entry for path in paths for entry in open_dictionary(path, encoding).as_entries())


def tag_weights(entries: Iterable[Entry]) -> dict[str, dict[Tag, float]]:
    """For each form, its tags with their summed weights."""
    dictionary: dict[str, dict[Tag, float]] = {}
    for form, _, tag, weight in entries:
        if weight:
            tags = dictionary.setdefault(plain(form), {})
            tags[tag] = tags.get(tag, 0) + weight
    return dictionary


def look_up(dictionary: Dictionary, word: str) -> Mapping[Tag, float]:
    """The tags of a word as it is spelled, or else in lower case."""
    word = plain(word)
    return dictionary.get(word) or dictionary.get(word.lower(), {})
