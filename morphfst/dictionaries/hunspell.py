"""A Hunspell spelling dictionary: `ru_RU.dic`, with `ru_RU.aff` beside it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from morphfst.dictionaries.affix_file import AffixFile
from morphfst.dictionaries.headwords import Headword, Inflection
from morphfst.errors import MorphError
from morphfst.text.files import FilePath, display_name, read_lines

FIELDS_START = re.compile(r"\t| (?=[a-z]{2}:)")
FLAGS_START = re.compile(r"(?<=[^\\])/")


def hunspell_files(path: FilePath) -> tuple[str, str] | None:
    """The word list and the affix file, if `path` is named as either."""
    match = re.fullmatch(r"(.*\.)(?:dic|aff)(\.gz)?", os.fspath(path), re.IGNORECASE | re.DOTALL)
    if not match:
        return None

    def beside(suffix: str) -> str:
        names = [match[1] + cased + end for end in (match[2] or "", "") for cased in (suffix, suffix.upper())]
        return next(filter(os.path.exists, names), names[0])

    return beside("dic"), beside("aff")


def read_hunspell(words_path: str, affix_path: str) -> list[Headword]:
    """A word with the field `st:` is a form of the headword that this names, and `po:` is its label."""
    if not os.path.exists(affix_path):
        raise MorphError(f"{display_name(words_path)} needs its affix file beside it, {affix_path}")
    headwords: list[Headword] = []
    irregular: dict[str, list[str]] = defaultdict(list)
    for headword, stem in _entries(words_path, AffixFile(affix_path)):
        if stem == headword.lemma:
            headwords.append(headword)
        else:
            irregular[stem] += [headword.lemma, *headword.forms]
    headwords += map(Headword, sorted(irregular.keys() - {headword.lemma for headword in headwords}))
    return [
        _with_forms(word, irregular[word.lemma]) if word.lemma in irregular else word for word in headwords
    ]


def _entries(path: str, affixes: AffixFile) -> Iterator[tuple[Headword, str]]:
    """Each with its stem."""
    flags_of = cache(affixes.flags)
    for number, line in enumerate(read_lines(path, affixes.encoding), 1):
        entry, fields, *_ = *FIELDS_START.split(line, maxsplit=1), ""
        word, flag_text, *_ = *FLAGS_START.split(entry.strip(), maxsplit=1), ""
        word = word.replace("\\/", "/").translate(affixes.ignored)
        if not word or word.isdecimal() or word[0] == "#":  # the first line is the number of words
            continue
        flag_text, _, rest = flag_text.partition(" ")
        try:
            flags = flags_of(flag_text)
            named = {field[:3]: field[3:] for field in reversed(affixes.fields(f"{rest} {fields}"))}
        except MorphError as error:
            raise MorphError(f"{display_name(path)}, line {number}: {error}") from None
        if not affixes.has(flags, "FORBIDDENWORD", "ONLYINCOMPOUND"):
            headword = Headword(word, named.get("po:", ""), "", affixes.inflections(word, flags))
            if affixes.has(flags, "NEEDAFFIX", "PSEUDOROOT"):  # a bare stem, so its first form stands for it
                if not (forms := headword.forms):
                    continue
                headword = Headword.of(forms[0], headword.label, "", forms[1:])
            yield headword, named.get("st:") or headword.lemma


def _with_forms(headword: Headword, forms: list[str]) -> Headword:
    added = (Inflection.between(headword.lemma, form) for form in forms)
    return headword._replace(inflections=(*headword.inflections, *added))
