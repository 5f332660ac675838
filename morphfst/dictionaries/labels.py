"""labels.tsv: the tag that each of a dictionary's own labels stands for, such as `n.f.`"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from morphfst.dictionaries.headwords import Headword
from morphfst.errors import MorphError, unknown
from morphfst.grammar.folder import LABELS_FILE, locate
from morphfst.grammar.tables import Mistakes, Table, format_table, read_table
from morphfst.tags import PARTS_OF_SPEECH, Tag
from morphfst.text.files import FilePath

COLUMNS = ["label", "tag", "words", "examples"]
SKIP = "skip"
ANY = Tag("")  # a blank part of speech allows all
EXAMPLES = 3

# The words and abbreviations of grammatical terms, by what they mean.
_TERMS = {
    "PROPN": "propn proper np npr nprop name pn",
    "NOUN": "n noun nn s subst substantive nm nf nt",
    "VERB": "v verb vb vi vt vtr vr",
    "ADJ": "a adj adjective",
    "ADV": "adv adverb",
    "PRON": "pro pron pronoun",
    "DET": "det determiner art article dem demonstrative",
    "ADP": "adp adposition prep preposition post postp postposition",
    "CCONJ": "cconj conj conjunction connective",
    "SCONJ": "sconj comp complementizer subordinator",
    "NUM": "num numeral number",
    "PART": "part particle ptcl prt",
    "INTJ": "intj interj interjection",
    "AUX": "aux auxiliary",
    "Gender=Masc": "m masc masculine nm",
    "Gender=Fem": "f fem feminine nf",
    "Gender=Neut": "neut neuter nt",
    "Gender=Com": "c",
    "Animacy=Anim": "anim animate",
    "Animacy=Inan": "inan inanimate",
    "Aspect=Perf": "pf pfv perf perfective",
    "Aspect=Imp": "impf ipf ipfv imperf imperfective",
    SKIP: "suf suff sfx suffix pref pfx prefix affix infix clitic",
}

Labels = Mapping[str, Tag | None]  # None for words that are to be left out


@lru_cache(maxsize=1 << 12)
def guess_label(label: str) -> Tag | None:
    """What a label probably means. Words that it does not know say nothing."""
    if label in PARTS_OF_SPEECH:
        return Tag(label)
    features = dict(re.findall(r"([A-Z][\w\[\]]*)=([\w,]+)", label))
    words = re.findall(r"[^\W\d_]+", re.sub(r"\S+=\S+", "", label).lower())
    meanings = [meaning for word in words for meaning, terms in _TERMS.items() if word in terms.split()]
    if SKIP in meanings:
        return None
    if meanings[:2] == ["NOUN", "NOUN"] and words[1] == "n":  # a noun, and then its gender
        meanings.append("Gender=Neut")
    genders = {meaning for meaning in meanings if meaning.startswith("Gender")}
    certain = [
        meaning for meaning in meanings if "=" in meaning and not (meaning in genders and genders - {meaning})
    ]
    upos = "PROPN" if "PROPN" in meanings else next((m for m in meanings if "=" not in m), "")
    return Tag.of(upos or ("NOUN" if genders else ""), dict(m.split("=") for m in certain) | features)


@lru_cache(maxsize=1 << 16)
def features_agree(first: Tag, second: Tag) -> bool:
    """Whether they differ in no feature that both have."""
    theirs = second.features
    return all(
        not set(value.split(",")).isdisjoint(theirs.get(name, value).split(","))
        for name, value in first.features.items()
    )


def labels_of(grammar: FilePath) -> str | None:
    """The table in a grammar's folder, if it has one."""
    path = os.path.join(locate(grammar), LABELS_FILE)
    return path if os.path.isfile(path) else None


def read_labels(path: str | None, headwords: Iterable[Headword]) -> dict[str, Tag | None]:
    """The meaning of each label: as the table has it, if there is one, and otherwise as it is guessed."""
    written = _written(read_table(path)) if path and os.path.exists(path) else {}
    labels = {headword.label for headword in headwords}
    return {label: written.get(label, guess_label(label)) for label in labels}


def draft_labels(path: str, headwords: Iterable[Headword]) -> bytes | None:
    """The table with a row added for each new label; None if no label is new."""
    table = read_table(path) if os.path.exists(path) else Table(path, [])
    table = Table(path, [COLUMNS]) if table.is_empty else table
    written, lemmas = _written(table), defaultdict(list)
    for headword in headwords:
        if headword.label and headword.label not in written and headword.label not in PARTS_OF_SPEECH:
            lemmas[headword.label].append(headword.lemma)
    header = table.header("label", "tag")
    names = {place: name for name, place in header.columns.items()}
    rows = []
    for label, words in sorted(lemmas.items(), key=lambda pair: -len(pair[1])):
        tag = guess_label(label)
        cells = label, SKIP if tag is None else str(tag).strip(), len(words), ", ".join(words[:EXAMPLES])
        row = dict(zip(COLUMNS, cells, strict=True))
        rows.append([row.get(names.get(place, ""), "") for place in range(len(header.cells))])
    return format_table([*filter(any, table.cells), *rows]) if rows else None


def _written(table: Table) -> dict[str, Tag | None]:
    mistakes = Mistakes()
    rows = (row for row in table.rows("label", "tag") if row.get("label"))
    labels = {row.get("label"): mistakes.optional(row, "tag", _parse, ANY) for row in rows}
    mistakes.raise_if_any()
    return {label: None if tag.upos == SKIP else tag for label, tag in labels.items()}


def _parse(text: str) -> Tag:
    if text.lower() == SKIP:
        return Tag(SKIP)
    upos, features = "", {}
    for part in text.replace("|", " ").split():
        name, sign, value = part.partition("=")
        if sign and name and value:
            features[name] = value
        elif part.upper() not in PARTS_OF_SPEECH:
            raise unknown("part of speech", part, PARTS_OF_SPEECH)
        elif upos:
            raise MorphError("a label has one part of speech; leave the cell blank to allow any")
        else:
            upos = part.upper()
    return Tag.of(upos, features)
