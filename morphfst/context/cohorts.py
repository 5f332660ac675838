# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Words as the rules see them. As in Constraint Grammar, a cohort is a form with all its readings."""

from collections.abc import Sequence

from morphfst.arrays import GROWTH, Floats, Ints, grown, zeros
from morphfst.context.kinds import EDGE_TAG, NO_TAG, Classifier, Kinds, Role, add_bits
from morphfst.context.rules import LEAST_STRENGTH, RuleSet
from morphfst.numbering import Numbering
from morphfst.tags import Tag
from morphfst.text.letter_set import LetterSet

TARGET, OWN, RIVAL = Role.TARGET, Role.OWN, Role.RIVAL
SCATTER, ALL_BITS = 0x2545F4914F6CDD1D, (1 << 64) - 1
NEGLIGIBLE = 0.95 * LEAST_STRENGTH  # a share that cannot carry a match, however it was rounded


class Cohorts:
    """Cohort c has the readings `starts[c]` to `starts[c + 1]`. Cohort 0 is the edge of the sentence.

    Make one with `open`, `add` for each reading, and `close`. It can play the roles that its readings can,
    from TARGET to RIGHT; but it is a TARGET only where the rule could change the odds among its readings.
    Those are row `rows[c]` of `roles`, which many cohorts share.
    """

    def __init__(self, rules: RuleSet, tags: Sequence[Tag]) -> None:
        self.table, self.key = Kinds(rules, tags), rules.spelling.key
        self.small_letters, self.lower = LetterSet(rules.spelling.letters), rules.spelling.case.lower
        self.forms, self.lemmas = Classifier(rules.alternatives.forms), Classifier(rules.alternatives.lemmas)
        self.width = self.table.width
        self.row = OWN * self.width
        self.starts: Ints = zeros("i", 256)
        self.kinds: Ints = zeros("i", 256)
        self.shares: Floats = zeros("f", 256)
        self.rows: Ints = zeros("i", 256)
        self.hashes = Numbering()  # of the rows
        self.roles: Ints = zeros("Q", 256 * self.row)
        self.main_roles: Ints = zeros("Q", self.table.row)
        self.rare_roles: Ints = zeros("Q", self.table.row)
        self.size = self.end = 0
        self.open("", False)
        self.add(EDGE_TAG, "", 1.0)
        self.close()

    def clear(self) -> None:
        """Forgets all but the edge."""
        self.size, self.end = 1, self.starts[1]
        edge = self.hashes.keys[0]
        self.hashes.clear()
        self.hashes.add(edge)

    def open(self, form: str, capital: bool) -> None:
        """`capital` says that the form has one, and that it means something."""
        self.form_class = self.lemma_class = 0
        self.capital, self.lemma = capital, ""
        if form and self.forms.is_used:
            small = form if self.small_letters.spells(form) else self.lower(form)  # quicker than a key
            self.form_class = self.forms.find(small if self.small_letters.spells(small) else self.key(form))

    def add(self, tag: int, lemma: str, share: float) -> None:
        """The shares of a cohort's readings should sum to about 1."""
        if self.end == len(self.kinds):
            self.kinds, self.shares = (
                grown(self.kinds, GROWTH * self.end),
                grown(self.shares, GROWTH * self.end),
            )
        if lemma is not self.lemma and self.lemmas.is_used:
            self.lemma, self.lemma_class = (
                lemma,
                self.lemmas.find(lemma if self.small_letters.spells(lemma) else lemma.lower()),
            )
        self.kinds[self.end] = self.table.find(tag, self.capital, self.form_class, self.lemma_class)
        self.shares[self.end] = max(share, 1e-30)  # so that `~` finds it
        self.end += 1

    def close(self) -> int:
        """The number of the new cohort. With no readings, it is known by its form alone."""
        cohort, width = self.size, self.width
        if self.end == self.starts[cohort]:
            self.add(NO_TAG, "", 1.0)
        if cohort + 2 > len(self.starts):
            self.starts = grown(self.starts, GROWTH * len(self.starts))
            self.rows = grown(self.rows, len(self.starts))
        self.gather()
        is_ambiguous = self.end - self.starts[cohort] > 1
        for part in range(width):
            open_to = self.main_roles[OWN * width + part] & self.main_roles[RIVAL * width + part]
            self.main_roles[TARGET * width + part] &= open_to if is_ambiguous else 0
        self.rows[cohort] = self.find_row()
        self.size += 1
        self.starts[self.size] = self.end
        return cohort

    def find_row(self) -> int:
        """The one that equals `main_roles`, which is added if it is new."""
        key = 0
        for part in range(self.row):
            key = (key ^ self.main_roles[part]) * SCATTER & ALL_BITS
            key ^= key >> 32
        count = self.hashes.size
        if (row := self.hashes.number(key >> 1)) == count:
            if count * self.row == len(self.roles):
                self.roles = grown(self.roles, 2 * count * self.row)
            for part in range(self.row):
                self.roles[row * self.row + part] = self.main_roles[part]
        return row

    def gather(self) -> None:
        """Leaves the open cohort's roles in `main_roles`. Its rarest readings bring only the lenient ones."""
        table, row, rare = self.table, self.table.row, 0.0
        for part in range(row):
            self.main_roles[part] = self.rare_roles[part] = 0
        for reading in range(self.end - 1, self.starts[self.size] - 1, -1):
            if rare + self.shares[reading] < NEGLIGIBLE:
                rare += self.shares[reading]
                add_bits(self.rare_roles, 0, table.roles, self.kinds[reading] * row, row)
            else:
                add_bits(self.main_roles, 0, table.roles, self.kinds[reading] * row, row)
        for part in range(row):
            self.main_roles[part] |= self.rare_roles[part] & table.lenient[part]

    def has_reading(self, cohort: int, place: int, description: int) -> bool:
        """Whether the cohort's reading in this place fits a description."""
        return self.table.is_a(self.kinds[self.starts[cohort] + place], description)
