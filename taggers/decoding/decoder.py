# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Beam Viterbi, and forward-backward over the paths that it keeps.

A node is a token's candidate together with a history: all that the transitions need to know of the path
to it. Paths that agree in both are merged. Nodes are made token by token, so an edge always leads to a
later node, and the last node is the end of the sentence.
"""

import math

from morphfst.arrays import Floats, Ints, blank, grown, zeros
from morphfst.numbering import Numbering
from taggers.decoding.parts import Transitions
from taggers.decoding.trellis import Trellis

BEAM = math.log(100)
MAX_LIVE_NODES = 64
LIKELY_GAIN = 1.0  # a step is not scored if it would need more than this to come within the beam

EDGE = -1  # the candidate of the first and last node
NEVER = -1e30
PAIR_SLOTS = 1 << 19
ROW_STEP = 324_027  # PAIR_SLOTS over the golden ratio, which spreads the states' rows evenly


class PairCache:
    """The latest answers of `pair` and `history`.

    A slot is 16 bytes, so that one read from memory brings it all: the two states, history and score.
    States are numbered as they come, so frequent ones, and those of one word, get neighbouring slots.
    """

    def __init__(self, transitions: Transitions) -> None:
        self.transitions = transitions
        self.numbers = Numbering()
        slots = blank(16 * PAIR_SLOTS)
        self.keys: Ints = slots.cast("q")
        self.histories: Ints = slots.cast("i")
        self.scores: Floats = slots.cast("f")

    def number(self, state: int) -> int:
        number = self.numbers.find(state)
        return number if number >= 0 else self.numbers.add(state)

    def find(self, first: int, second: int) -> int:
        """The slot of two numbered states."""
        key, slot = (first + 1) << 32 | second, (first * ROW_STEP + second) & PAIR_SLOTS - 1
        if self.keys[2 * slot] != key:
            self.keys[2 * slot] = key
            previous, state = self.numbers.keys[first], self.numbers.keys[second]
            self.histories[4 * slot + 2] = self.transitions.history(previous, state)
            self.scores[4 * slot + 3] = self.transitions.pair(previous, state)
        return slot

    def history(self, slot: int) -> int:
        return self.histories[4 * slot + 2]

    def score(self, slot: int) -> float:
        return self.scores[4 * slot + 3]


class Decoder:
    """Drops a path that is `beam` below the best, as a logarithm. With `math.inf` the search is exact."""

    def __init__(self, transitions: Transitions, beam: float = BEAM) -> None:
        self.transitions = transitions
        self.pairs = PairCache(transitions)
        self.beam = beam
        self.nodes = self.edges = self.live_count = 0
        self.keeps_edges = False
        self.best = NEVER
        self.live: Ints = zeros("i", 256)
        self.candidates: Ints = zeros("i", 256)
        self.states: Ints = zeros("i", 256)  # as `pairs` numbers them
        self.histories: Ints = zeros("i", 256)
        self.previous: Ints = zeros("i", 256)
        self.scores: Floats = zeros("d", 256)
        self.totals: Floats = zeros("d", 256)
        self.posteriors: Floats = zeros("d", 256)
        self.sources: Ints = zeros("i", 256)
        self.targets: Ints = zeros("i", 256)
        self.steps: Floats = zeros("d", 256)

    def choose(self, trellis: Trellis) -> float:
        """Fills in `trellis.chosen`, and returns the score of that path."""
        self.keeps_edges = False
        return self.search(trellis)

    def weigh(self, trellis: Trellis) -> float:
        """Fills in `trellis.chosen` and `trellis.posteriors`. Returns the log of the sum over all paths."""
        self.keeps_edges = True
        self.search(trellis)
        for node in range(self.nodes):
            self.totals[node], self.posteriors[node] = NEVER, 0.0
        self.totals[0], self.posteriors[self.nodes - 1] = 0.0, 1.0
        for edge in range(self.edges):
            target = self.targets[edge]
            arriving = self.totals[self.sources[edge]] + self.steps[edge]
            self.totals[target] = _log_sum(self.totals[target], arriving)
        for edge in range(self.edges - 1, -1, -1):
            self.posteriors[self.sources[edge]] += self.edge_posterior(edge)
        for candidate in range(trellis.starts[trellis.size]):
            trellis.posteriors[candidate] = 0.0
        for node in range(1, self.nodes - 1):
            trellis.posteriors[self.candidates[node]] += self.posteriors[node]
        return self.totals[self.nodes - 1]

    def count_pairs(self, trellis: Trellis, counts: Floats, width: int) -> None:
        """After `weigh`, adds how often state b is expected after a to `counts[a * width + b]`."""
        for edge in range(self.edges):
            place = self.state(self.sources[edge]) * width + self.state(self.targets[edge])
            if not 0 <= place < len(counts):
                raise IndexError("a state is too large for the table of counts")
            counts[place] += self.edge_posterior(edge)

    def state(self, node: int) -> int:
        return self.pairs.numbers.keys[self.states[node]]

    def edge_posterior(self, edge: int) -> float:
        target = self.targets[edge]
        share = math.exp(self.totals[self.sources[edge]] + self.steps[edge] - self.totals[target])
        return self.posteriors[target] * share

    def search(self, trellis: Trellis) -> float:
        self.nodes = self.edges = 0
        self.add_node(EDGE, self.pairs.number(0), self.transitions.history(0, 0), 0, 0.0)
        self.live[0], self.live_count, self.best = 0, 1, 0.0
        for token in range(trellis.size):
            first_node = self.nodes
            self.extend(trellis, trellis.starts[token], trellis.starts[token + 1])
            self.prune(first_node)
        self.best = NEVER
        self.arrive(EDGE, 0, 0.0)
        node = self.nodes - 1
        for token in range(trellis.size - 1, -1, -1):
            node = self.previous[node]
            trellis.chosen[token] = self.candidates[node]
        return self.scores[self.nodes - 1]

    def extend(self, trellis: Trellis, start: int, end: int) -> None:
        """Extends the live paths by each candidate of a token, unless its own score is hopeless."""
        top = trellis.scores[start]
        for candidate in range(start, end):
            top = max(top, trellis.scores[candidate])
        lead, self.best = self.best, NEVER  # the score of the best live path
        for candidate in range(start, end):
            is_late = (
                self.best > NEVER and lead + trellis.scores[candidate] < self.best - self.beam - LIKELY_GAIN
            )
            if not (is_late or trellis.scores[candidate] < top - 2 * self.beam):
                self.arrive(candidate, trellis.states[candidate], trellis.scores[candidate])

    def arrive(self, candidate: int, state: int, own_score: float) -> None:
        """Makes the nodes of one candidate. The token's first edge is always kept, whatever its score."""
        first_node, last_candidate = self.nodes, EDGE - 1
        number, pair, history = self.pairs.number(state), 0.0, -1
        for place in range(self.live_count):
            source = self.live[place]
            if self.best > NEVER and self.scores[source] + own_score < self.best - self.beam - LIKELY_GAIN:
                continue
            if self.candidates[source] != last_candidate:
                last_candidate = self.candidates[source]
                slot = self.pairs.find(self.states[source], number)
                pair = own_score + self.pairs.score(slot)
                history = -1 if candidate == EDGE else self.pairs.history(slot)
            step = pair
            if self.histories[source] >= 0:
                step += self.transitions.triple(self.histories[source], state)
            score = self.scores[source] + step
            if self.best > NEVER and score < self.best - self.beam:
                continue
            self.best = max(self.best, score)
            node = first_node
            while node < self.nodes and self.histories[node] != history:
                node += 1
            if node == self.nodes:
                self.add_node(candidate, number, history, source, score)
            elif score > self.scores[node]:
                self.previous[node], self.scores[node] = source, score
            if self.keeps_edges:
                self.add_edge(source, node, step)

    def prune(self, first_node: int) -> None:
        """Keeps the new nodes that are within the beam, which narrows while they are too many."""
        beam = self.beam
        while True:
            self.live_count = 0
            for node in range(first_node, self.nodes):
                if not self.scores[node] < self.best - beam:
                    self.live[self.live_count] = node
                    self.live_count += 1
            if self.live_count <= MAX_LIVE_NODES or beam > -NEVER:
                break
            if beam < 0.1:
                self.live_count = MAX_LIVE_NODES
                break
            beam *= 0.75
        if self.live_count == 0:  # only a damaged model gives such scores
            self.live[0], self.live_count = first_node, 1

    def add_node(self, candidate: int, state: int, history: int, previous: int, score: float) -> None:
        node = self.nodes
        if node == len(self.states):
            self.live, self.candidates = grown(self.live, 2 * node), grown(self.candidates, 2 * node)
            self.states, self.histories = grown(self.states, 2 * node), grown(self.histories, 2 * node)
            self.previous, self.scores = grown(self.previous, 2 * node), grown(self.scores, 2 * node)
            self.totals, self.posteriors = grown(self.totals, 2 * node), grown(self.posteriors, 2 * node)
        self.candidates[node], self.states[node], self.histories[node] = candidate, state, history
        self.previous[node], self.scores[node] = previous, score
        self.nodes += 1

    def add_edge(self, source: int, target: int, step: float) -> None:
        edge = self.edges
        if edge == len(self.steps):
            self.sources, self.targets = grown(self.sources, 2 * edge), grown(self.targets, 2 * edge)
            self.steps = grown(self.steps, 2 * edge)
        self.sources[edge], self.targets[edge], self.steps[edge] = source, target, step
        self.edges += 1


def _log_sum(first: float, second: float) -> float:
    high, low = max(first, second), min(first, second)
    return high if low <= NEVER else high + math.log(1.0 + math.exp(low - high))
