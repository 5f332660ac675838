"""The default projection: sources vote on each attribute, and the votes are put together into whole tags.

Take the Danish `huset`. Its links say that it is a noun: that is its *class*. The sources then vote on
whether, as a noun, it has each attribute. That settles its *frame*, a set of attributes that some source's
nouns have. Last they vote on each attribute's value. The likeliest combinations are the word's candidates,
and each token's own links reweight them.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst.dictionaries.forms import Dictionary, look_up
from morphfst.tags import Tag
from taggers.bitext.endings import Endings, Table, word_types
from taggers.bitext.votes import POS_POWER, VALUE_POWER, Votes
from taggers.lattice import Lattice, Text
from taggers.matrices import entry_rows, grouping

LEAST_SHARE = 0.15  # of the best candidate's weight, below which a candidate is dropped
COMBINATIONS = 6  # the most tags that a word has in one class
FEW_LINKS = 4.0  # of one source to one word
DAMPING = 0.6  # a source repeats its mistakes on a word, so further links count for less and less
PRESENCE = 0.3  # the share of the votes from which an attribute is worth having
FRAME_PRIOR = 0.05  # how much a frame gains by being common in the sources
DOUBT = 1.0  # the votes that every value has at a token, before its links

# What nouns and verbs inflect for is known only to near kin. The attributes of pronouns and numerals are
# largely a treebank's convention, and all sources are about equally good guides to that.
INFLECTION_POWER, CONVENTION_POWER = 3.0, 0.5
BY_CONVENTION = ("PRON", "DET", "NUM")

WordClass = tuple[str, str]  # the part of speech and the verb form, which decide what else a word can have


def voted_lattice(votes: Votes, dictionary: Dictionary) -> Lattice:
    """A word in the dictionary has its candidates from there. A word with no link may take any tag."""
    types = word_types(votes.text)
    rows: list[dict[Tag, float]] = [{} for _ in types.words]
    for word, tag, weight in _Election(votes, types).candidates():
        rows[word][tag] = weight
    entries = [look_up(dictionary, word) or row for word, row in zip(types.words, rows, strict=True)]
    return _weighed_by_own_links(Lattice.of(votes.text, types.tokens, entries), votes)


def _weighed_by_own_links(lattice: Lattice, votes: Votes) -> Lattice:
    """Weakens each candidate for every attribute on which its token's links prefer another value."""
    rows = lattice.token_weights()
    if not rows.nnz:
        return lattice
    tokens = entry_rows(rows)
    attributes = [tag.attributes for tag in lattice.tags]
    for name in votes.values:
        values, support = votes.distribution(name)
        numbers = {value: number for number, value in enumerate(values)}
        chosen = np.array([numbers.get(tag.get(name, ""), -1) for tag in attributes], np.intp)[rows.indices]
        judged = np.flatnonzero(chosen >= 0)
        at = tokens[judged]
        rows.data[judged] *= (DOUBT + support[at, chosen[judged]]) / (DOUBT + support.max(axis=1)[at])
    rows.data[rows.data < LEAST_SHARE * rows.max(axis=1).toarray()[tokens]] = 0
    return lattice.with_token_weights(rows)


class _Election:
    """Finds the candidates of each word type."""

    def __init__(self, votes: Votes, types: Text) -> None:
        self.votes = votes
        counts = csr_array(grouping(types.tokens, len(types.words)) @ votes.matrix)
        self.words = np.flatnonzero(np.diff(counts.indptr))
        self.counts = csr_array(counts[self.words])
        links = (self.counts @ grouping(votes.sources, len(votes.languages)).T).toarray()
        self.silence = FEW_LINKS / (links + FEW_LINKS)  # words by sources: 1 where there is no link
        rows, columns = self.counts.tocoo().coords
        self.counts.data *= self.silence[rows, votes.sources[columns]] ** DAMPING
        self.endings = Endings([types.words[word] for word in self.words.tolist()])
        self.columns: dict[WordClass, list[int]] = defaultdict(list)
        for column, tag in enumerate(votes.tags):
            self.columns[tag.upos, tag.get("VerbForm") or ""].append(column)

    def candidates(self) -> Iterator[tuple[int, Tag, float]]:
        if not len(self.words):
            return
        weights = self.votes.weights("POS", POS_POWER)[self.votes.sources]
        membership = np.zeros((len(self.votes.tags), len(self.columns)), np.float32)
        for number, columns in enumerate(self.columns.values()):
            membership[columns, number] = weights[columns]
        shares = self.endings.smoothed(np.arange(len(self.words)), self.counts @ membership)
        least = LEAST_SHARE * shares.max(axis=1)
        for share, columns in zip(shares.T, self.columns.values(), strict=True):
            members = np.flatnonzero(share >= least)
            if len(members):
                for row, tag, weight in _Class(self, members, columns).tags():
                    yield int(self.words[members[row]]), tag, weight * float(share[members[row]])


class _Class:
    """The words that may be of one class, and the columns of the sources' tags that are."""

    def __init__(self, election: _Election, members: NDArray[np.intp], columns: list[int]) -> None:
        self.votes, self.endings = election.votes, election.endings
        self.members, self.columns = members, columns
        self.counts = csr_array(election.counts[members][:, columns])
        self.silence = election.silence[members]
        self.sources = self.votes.sources[columns]
        self.upos = self.votes.tags[columns[0]].upos
        self.power = CONVENTION_POWER if self.upos in BY_CONVENTION else INFLECTION_POWER
        self.names = sorted({name for column in columns for name in self.votes.tags[column].features})

    def tags(self) -> Iterator[tuple[int, Tag, float]]:
        """Each with its word's place among the members, and its probability within the class."""
        tables = [self._values(name) for name in self.names]
        choices, weights = _likeliest_combinations(tables, self._best_frames())
        rows, ranks = np.nonzero(weights)
        choices, weights = choices[rows, ranks], weights[rows, ranks]
        tags: dict[tuple[int, ...], Tag] = {}
        for row, choice, weight in zip(
            rows.tolist(), map(tuple, choices.tolist()), weights.tolist(), strict=True
        ):
            if choice not in tags:
                pairs = zip(self.names, choice, strict=True)
                tags[choice] = Tag.of(
                    self.upos, {name: self.votes.values[name][at] for name, at in pairs if at >= 0}
                )
            yield row, tags[choice], weight

    def _values(self, name: str) -> Table:
        marks = self.votes.marks[name][self.columns]
        votes = self.counts @ (marks * self.votes.weights(name, VALUE_POWER)[self.sources, None])
        # The frame may ask for an attribute that no link gave.
        return self.endings.smoothed(self.members, votes + 1e-6 * marks.mean(axis=0))

    def _presence(self, name: str) -> Table:
        """The share of the votes for having the attribute at all."""
        marked = self.votes.marks[name][self.columns].sum(axis=1, keepdims=True)
        either = np.hstack([marked, 1 - marked]) * self.votes.weights(name, self.power)[self.sources, None]
        by_source = grouping(self.sources, len(self.votes.languages))
        uses = (self.counts.sum(axis=0) + 1e-6).astype(np.float32)[:, None]
        habits = by_source @ (either * uses) / (by_source @ uses + 1)
        # A source with few links to a word votes as on the whole class, lest the largest bitext win.
        votes = self.counts @ either + self.silence @ habits
        return self.endings.smoothed(self.members, votes)[:, 0]

    def _best_frames(self) -> NDArray[np.bool_]:
        """Members by attributes."""
        sizes = np.bincount(self.votes.sources, self.votes.treebank_counts)
        weights = (self.votes.weights("POS", self.power) / sizes)[self.sources]
        priors: dict[tuple[bool, ...], float] = defaultdict(float)
        for column, weight in zip(self.columns, weights.tolist(), strict=True):
            frame = tuple(name in self.votes.tags[column].features for name in self.names)
            priors[frame] += weight * self.votes.treebank_counts[column]
        frames = np.array(list(priors), bool)
        presences = [self._presence(name) for name in self.names]
        gains = np.reshape(presences, (len(self.names), len(self.members))) - PRESENCE
        scores = gains.T @ frames.T + FRAME_PRIOR * np.log(np.array(list(priors.values())) + 1e-12)
        return np.asarray(frames[scores.argmax(axis=1)])


def _likeliest_combinations(tables: list[Table], framed: NDArray[np.bool_]) -> tuple[NDArray[np.intp], Table]:
    """Each word's best combinations of values (-1 outside its frame), with weights that sum to 1."""
    words = np.arange(len(framed))[:, None]
    choices, weights = np.zeros((len(framed), 1, 0), np.intp), np.ones((len(framed), 1), np.float32)
    for table, wanted in zip(tables, framed.T[:, :, None], strict=True):
        options = np.hstack([~wanted, table * wanted])
        products = (weights[:, :, None] * options[:, None, :]).reshape(len(framed), -1)
        best = np.argsort(-products, axis=1, kind="stable")[:, :COMBINATIONS]
        earlier, option = np.divmod(best, options.shape[1])
        choices = np.concatenate([choices[words, earlier], option[:, :, None] - 1], axis=2)
        weights = products[words, best]
    weights[weights < LEAST_SHARE * weights[:, :1]] = 0
    return choices, weights / weights.sum(axis=1, keepdims=True)
