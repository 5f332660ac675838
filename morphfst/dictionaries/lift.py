"""LIFT, the XML that FieldWorks (FLEx) and WeSay export. See github.com/sillsdev/lift-standard."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from morphfst.dictionaries.headwords import Headword, by_label
from morphfst.errors import MorphError
from morphfst.limits import MAX_TABLE_BYTES
from morphfst.text.files import FilePath, display_name, read_bytes

BOUND_TYPE = re.compile(r"fix|clitic")  # suffix, infixing interfix, enclitic and the like


def read_lift(path: FilePath) -> Iterator[Headword]:
    """The file states its own encoding. Affixes, clitics and deleted entries are left out."""
    try:
        root = fromstring(read_bytes(path, MAX_TABLE_BYTES))
    except (ParseError, ValueError, LookupError) as error:  # the last two for an encoding that expat lacks
        raise MorphError(f"{display_name(path)}: this is not well-formed XML ({error})") from None
    if root.tag != "lift":
        raise MorphError(f"{display_name(path)}: this XML is not LIFT; export the lexicon as LIFT")
    for entry in root.iterfind("entry"):
        # The lexical unit may be a bare stem, and the citation form is then the lemma.
        lemma = _text(entry.find("citation/form")) or _text(entry.find("lexical-unit/form"))
        if lemma and not entry.get("dateDeleted") and not BOUND_TYPE.search(_trait(entry, "morph-type")):
            yield from by_label(lemma, _senses(entry), ())


def _senses(entry: Element) -> Iterator[tuple[str, str]]:
    for sense in entry.iterfind("sense"):
        gloss = _text(sense.find("gloss")) or _text(sense.find("definition/form"))
        yield _label(sense.find("grammatical-info")), gloss


def _label(info: Element | None) -> str:
    """The category, with a gender or a class where FLEx has one: `Noun {gender:f}`."""
    if info is None:
        return ""
    traits = (trait for trait in info.iterfind("trait") if re.search("feature|class", trait.get("name", "")))
    return " ".join([info.get("value", ""), *(trait.get("value", "") for trait in traits)]).strip()


def _trait(element: Element, name: str) -> str:
    trait = element.find(f"trait[@name='{name}']")
    return "" if trait is None else trait.get("value", "")


def _text(form: Element | None) -> str:
    text = None if form is None else form.find("text")
    return "" if text is None else "".join(text.itertext()).strip()
