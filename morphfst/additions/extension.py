"""What an analyzer answers once a user's own words are on top of its grammar."""

from functools import partial

from morphfst.additions.rows import Additions, Paths, read_tables
from morphfst.additions.slotted import SlottedLemmas
from morphfst.additions.words import AddedWords, printed, ranked
from morphfst.analysis.cascade import Cascade
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.lookup import Analysis, Lookups, new_analysis
from morphfst.grammar.notation import TagPattern
from morphfst.grammar.tables import Table
from morphfst.grammar.words import ListedWord
from morphfst.phrases import LISTED, Generate
from morphfst.text.case import LetterCase
from morphfst.text.spelling import HYPHEN, Spelling


def without_grammar(paths: Paths, code: str = "", encoding: str = "utf-8") -> AddedWords:
    """What stands in for the analyzer of a model that has no grammar. `code` is its language's."""
    spelling = Spelling("", {}, {}, LetterCase(code))
    additions = Additions(None, spelling, read_tables(paths, encoding))
    return AddedWords(additions.words, spelling, additions.inventory)


class Extension:
    """The added words count as listed ones. Their analyses have no `tag_number`, as a tag may be new."""

    def __init__(
        self, compiled: CompiledGrammar, cascade: Cascade, generate: Generate, tables: list[Table]
    ) -> None:
        """`generate` answers for the grammar alone. `base` also knows the lemmas that cannot be listed."""
        self._generate = generate
        additions = Additions(compiled, compiled.spelling, tables)
        self.slotted = additions.slotted
        slotted = SlottedLemmas(compiled, self.slotted) if self.slotted else None
        self.base = Lookups(partial(compiled.lookup, cascade, added=slotted))
        self.added = AddedWords(additions.words, compiled.spelling, additions.inventory)

    def analyze(self, word: str) -> list[Analysis]:
        analyses, added = self.base.analyze(word), self.additions_to(word)
        return ranked(word, printed(added), analyses, self.base.frequency(word)) if added else analyses

    def candidates(
        self, word: str, inside_sentence: bool = False, caseless: bool = False, unmarked: bool = False
    ) -> list[Analysis]:
        analyses = self.base.candidates(word, inside_sentence, caseless, unmarked)
        added = self.additions_to(word, caseless, unmarked)
        return ranked(word, added, analyses, self.base.frequency(word) or 1.0) if added else analyses

    def frequency(self, word: str) -> float:
        return self.base.frequency(word) + self.added.frequency(word)

    def additions_to(self, word: str, caseless: bool = False, unmarked: bool = False) -> list[ListedWord]:
        """The added words that a token may be, or end in after a hyphen."""
        added = self.added.found(word, caseless, unmarked)
        if not added and HYPHEN in word and not self.base.frequency(word):
            return self.added.last_part(word, caseless, unmarked)
        return added

    def generate_word(self, lemma: str, features: str) -> list[Analysis]:
        forms = self._generate(lemma, features)
        key = self.added.spelling.key
        slotted = [added for added in self.slotted if key(added.lemma) == key(lemma.strip())]
        if not self.added.forms_of(lemma) and not slotted:
            return forms
        patterns = [TagPattern.parse(word, self.added.inventory) for word in features.split("+")]
        listed = [form for added in slotted for form in added.generate(patterns)]
        listed += [form for form in forms if form.source in LISTED]
        listed = [*(self.added.generate(lemma, features) if len(patterns) == 1 else ()), *listed]
        distinct = {(f.form, f.tag): f for f in listed}.values()
        total = sum(form.probability for form in distinct) or 1
        return [
            new_analysis(f.form, f.lemma, f.tag, f.probability / total, f.source, f.reading) for f in distinct
        ]
