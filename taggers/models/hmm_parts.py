# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The feature-HMM when tagging: a table of transitions, and emissions summed from a word's properties.

State s stands for tag s - 1. A tag that training never saw takes the state of the most similar one.
"""

from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.bounds import check_offsets, check_range
from morphfst.numbering import Numbering
from morphfst.storage import Contents
from morphfst.tags import Tag
from taggers.decoding.decoder import Decoder
from taggers.decoding.parts import Context, Scorer, Transitions
from taggers.decoding.trellis import Trellis
from taggers.features.properties import CLUSTER, Describer, folded, key
from taggers.features.traits import NearestTag


class HmmTransitions(Transitions):
    """`table[a * width + b]` is log P(state b | state a)."""

    def __init__(self, contents: Contents) -> None:
        Transitions.__init__(self, contents)
        self.known = NearestTag(contents["tags"])
        self.width = len(contents["tags"]) + 1
        self.table: Floats = contents["table"]
        if len(self.table) != self.width * self.width:
            raise ValueError("the table of transitions is not square")

    def state(self, tag: Tag, word_class: int) -> int:
        return self.known.number(tag) + 1

    def pair(self, previous: int, state: int) -> float:
        return self.table[previous * self.width + state]


class HmmEmissions(Context):
    """log P(word | tag), but for a term that is the same for every tag.

    The property `keys[p]` adds `weights[i]` to the tag `columns[i]`, for i from `first[p]` to `first[p + 1]`.
    """

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self.known, self.index = NearestTag(contents["tags"]), Numbering(contents["keys"])
        self.clusters = {word: key(CLUSTER, cluster) for word, cluster in contents["clusters"].items()}
        check_offsets(contents["first"], len(contents["keys"]), len(contents["columns"]))
        check_range(contents["columns"], 0, len(contents["tags"]))
        if len(contents["weights"]) != len(contents["columns"]):
            raise ValueError("weights and tags differ in number")
        if len(contents["log_totals"]) != len(contents["tags"]):
            raise ValueError("each tag needs its total")
        self.scorer()  # checks the types of the arrays

    def scorer(self) -> Scorer:
        return HmmScorer(self)


class HmmScorer(Scorer):
    def __init__(self, model: HmmEmissions) -> None:
        self.model, self.index, self.describer = model, model.index, Describer([])
        self.first: Ints = model.contents["first"]
        self.columns: Ints = model.contents["columns"]
        self.weights: Floats = model.contents["weights"]
        self.log_totals: Floats = model.contents["log_totals"]
        self.sums: Floats = zeros("f", len(self.log_totals))
        self.tag_count = 0
        self.tag_columns: Ints = zeros("i", 0)
        self.words: list[tuple[int, ...]] = []

    def add_tag(self, tag: Tag) -> None:
        if self.tag_count == len(self.tag_columns):
            self.tag_columns = grown(self.tag_columns, 2 * self.tag_count + 1)
        self.tag_columns[self.tag_count] = self.model.known.number(tag)
        self.tag_count += 1

    def add_word(self, form: str, tags: list[int], probabilities: list[float]) -> None:
        self.describer.describe(form, [], [])
        keys = [*self.describer.found(), self.model.clusters.get(folded(form), -1)]
        self.words.append(tuple([self.index.find(one) for one in keys if self.index.find(one) >= 0]))

    def forget_words(self) -> None:
        self.words.clear()

    def score(self, trellis: Trellis, weight: float) -> None:
        for token in range(trellis.size):
            for column in range(len(self.sums)):
                self.sums[column] = -self.log_totals[column]
            for number in self.words[trellis.words[token]]:
                for at in range(self.first[number], self.first[number + 1]):
                    self.sums[self.columns[at]] += self.weights[at]
            for at in range(trellis.starts[token], trellis.starts[token + 1]):
                trellis.scores[at] += weight * self.sums[self.tag_columns[trellis.tags[at]]]


class Expectation:
    """Forward-backward over a text. A token of type w has the candidates `first[w]` to `first[w + 1]`."""

    def __init__(self, tokens: Ints, starts: Ints, first: Ints, states: Ints) -> None:
        self.tokens, self.starts, self.first, self.states = tokens, starts, first, states
        self.trellis = Trellis()

    def count(self, decoder: Decoder, scores: Floats, uses: Floats, pairs: Floats, width: int) -> float:
        """Adds up the expected uses of each candidate and each pair of states. Returns the log likelihood."""
        total = 0.0
        for sentence in range(len(self.starts) - 1):
            start = self.starts[sentence]
            self._fill(start, self.starts[sentence + 1], scores)
            total += decoder.weigh(self.trellis)
            decoder.count_pairs(self.trellis, pairs, width)
            for token in range(self.trellis.size):
                shift = self.first[self.tokens[start + token]] - self.trellis.starts[token]
                for at in range(self.trellis.starts[token], self.trellis.starts[token + 1]):
                    uses[at + shift] += self.trellis.posteriors[at]
        return total

    def _fill(self, start: int, end: int, scores: Floats) -> None:
        self.trellis.clear()
        for token in range(start, end):
            word = self.tokens[token]
            at = self.trellis.add_token(word, self.first[word + 1] - self.first[word])
            for candidate in range(self.first[word], self.first[word + 1]):
                self.trellis.states[at], self.trellis.scores[at] = self.states[candidate], scores[candidate]
                at += 1
