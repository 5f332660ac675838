"""What is no mistake, but is probably not what the writer meant: things in a grammar that have no effect."""

from collections.abc import Iterable, Iterator

from morphfst.grammar.folder import hint_at
from morphfst.grammar.ignored import ignored_columns as ignored_columns
from morphfst.grammar.ignored import ignored_files as ignored_files
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.reader import Grammar


def unused_switches(grammar: Grammar, entries: Iterable[Entry]) -> Iterator[str]:
    """The names under `only in` that no paradigm, entry or guessed stem has."""
    names = {mark for entry in entries for mark in entry.marks}
    for paradigm in grammar.word_paradigms:
        names.update(paradigm.switches, *paradigm.tails)
    for rule in grammar.rules:
        for name in sorted((rule.only_in | rule.except_in) - names):
            hint = hint_at(name, sorted(names))
            yield f"{rule.row.place('only in')}: no word has the mark or paradigm '{name}'{hint}"


def overruled_parts_of_speech(grammar: Grammar) -> Iterator[str]:
    """Some cells may have a part of speech of their own. If all do, the paradigm's is never used."""
    for paradigm in grammar.word_paradigms:
        own = paradigm.tag["POS"]
        given = {cell.features.get("POS", own) for cell in paradigm.cells}
        if given and own not in given:
            yield f"{paradigm.place}: no form is {own}, since the cells say {', '.join(sorted(given))}"


def repeated_entries(entries: Iterable[Entry]) -> Iterator[str]:
    """A warning for each entry that says what an earlier row does."""
    firsts: dict[object, Entry] = {}
    for entry in entries:
        key = entry.lemma, entry.paradigm, entry.marks, entry.stem, frozenset(entry.features.items())
        first = firsts.setdefault((key, *map(entry.row.get, ("stems", "exceptions", "gloss"))), entry)
        if first is not entry:
            yield f"{entry.row.place('lemma')}: '{entry.lemma}' repeats row {first.row.number}"
