# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""How far its neighbours agree with each reading of one word."""

from morphfst.arrays import Floats, Ints, zeros
from morphfst.context.cohorts import Cohorts
from morphfst.context.rules import Choice, Comparison, Step

ONE, ALL_BITS = 1, (1 << 64) - 1  # of 64 bits, in C


class Agreements:
    """A question is a step with a neighbour. It is answered for all the word's readings at once.

    Readings with the same answers so far fare alike, so only one of them need be matched.
    """

    def __init__(self, cohorts: Cohorts, most_questions: int) -> None:
        self.cohorts, self.table = cohorts, cohorts.table
        self.first = self.count = self.asked = 0
        self.questions: Ints = zeros("q", most_questions)
        self.answers: Floats = zeros("d", 0)  # for each question and reading

    def open(self, cohort: int) -> None:
        """Turns to another word, or another rule."""
        self.first, self.asked = self.cohorts.starts[cohort], 0
        self.count = self.cohorts.starts[cohort + 1] - self.first
        if self.count * len(self.questions) > len(self.answers):
            self.answers = zeros("d", 2 * self.count * len(self.questions))

    def share(self, step: Step, neighbour: int, place: int) -> float:
        """Of the neighbour's readings that fit the step and agree with the reading in this place."""
        key, question = neighbour << 32 | step.description, 0
        while question < self.asked and self.questions[question] != key:
            question += 1
        if question == self.asked:
            self.questions[question], self.asked = key, question + 1
            self.answer(step.choice, neighbour, question * self.count)
        return self.answers[question * self.count + place]

    def first_alike(self, place: int, places: Ints, count: int) -> int:
        """The first of so many other `places` that has the same answers, or -1."""
        for index in range(count):
            differences = 0
            for question in range(self.asked):
                row = question * self.count
                differences += self.answers[row + place] != self.answers[row + places[index]]
            if differences == 0:
                return places[index]
        return -1

    def answer(self, choice: Choice | None, neighbour: int, row: int) -> None:
        cohorts = self.cohorts
        for place in range(self.count):
            self.answers[row + place] = 0.0
        for start in range(0, self.count, 64):
            size = min(self.count - start, 64)
            for other in range(cohorts.starts[neighbour], cohorts.starts[neighbour + 1]):
                agreeing = self.agreeing(choice, cohorts.kinds[other], self.first + start, size)
                for place in range(size if agreeing else 0):
                    self.answers[row + start + place] += cohorts.shares[other] * (agreeing >> place & 1 != 0)

    def agreeing(self, choice: Choice | None, kind: int, first: int, size: int) -> int:
        """A bit for each of so many readings from the `first` on."""
        agreeing = 0
        while choice is not None:
            passing, comparison = (
                ALL_BITS if self.table.is_a(kind, choice.description) else 0,
                choice.comparison,
            )
            while passing and comparison is not None:
                clashing = self.clashing(comparison, kind, first, size)
                passing &= clashing if comparison.negated else ~clashing
                comparison = comparison.following
            agreeing, choice = agreeing | passing, choice.following
        return agreeing

    def clashing(self, comparison: Comparison, kind: int, first: int, size: int) -> int:
        """A reading that lacks the feature clashes with none."""
        table, clashing = self.table, 0
        theirs = table.values[kind * table.feature_count + comparison.feature]
        for place in range(size if theirs else 0):
            own = table.values[self.cohorts.kinds[first + place] * table.feature_count + comparison.own]
            clashing |= ((own != 0) & (own & theirs == 0)) * (ONE << place)
        return clashing
