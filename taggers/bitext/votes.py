"""What translations say of each token of a target text: whole tags, or one attribute at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from morphfst.tags import Tag
from taggers.lattice import Text

# Any language knows a noun from a verb, but only near kin share genders and cases.
POS_POWER = 1.2
VALUE_POWER = 2.5


class Distribution(NamedTuple):
    """The votes for an attribute's values. A row sums to the weight of its evidence, which may be 0."""

    values: list[str]
    weights: NDArray[np.float32]  # tokens by `values`


@dataclass(frozen=True)
class Votes:
    """A link is a vote for the source word's tag, as strong as the link is probable.

    Column c of `matrix` is the tag `tags[c]` of the source `languages[sources[c]]`; its rows are the tokens.
    """

    text: Text
    languages: list[str]
    kinships: list[float]  # of each source with the target
    sources: NDArray[np.intp]
    tags: list[Tag]
    treebank_counts: NDArray[np.float64]  # of each column's tag in its source's treebank
    matrix: csr_array

    @classmethod
    def joined(cls, parts: Sequence["Votes"]) -> "Votes":
        """The votes of single sources on one text."""
        return cls(
            parts[0].text,
            [part.languages[0] for part in parts],
            [part.kinships[0] for part in parts],
            np.repeat(np.arange(len(parts)), [len(part.tags) for part in parts]),
            [tag for part in parts for tag in part.tags],
            np.concatenate([part.treebank_counts for part in parts]),
            csr_array(hstack([part.matrix for part in parts], format="csr")),
        )

    @cached_property
    def values(self) -> dict[str, list[str]]:
        """The values of each attribute. `POS` is the first attribute."""
        pairs = {pair for tag in self.tags for pair in tag.attributes.items()}
        values: dict[str, list[str]] = {"POS": []}
        for name, value in sorted(pairs):
            values.setdefault(name, []).append(value)
        return values

    @cached_property
    def marks(self) -> dict[str, NDArray[np.float32]]:
        """For each attribute, columns by values: 1 where the column's tag has the value."""
        attributes = [tag.attributes for tag in self.tags]
        return {
            name: np.equal.outer([tag.get(name, "") for tag in attributes], values).astype(np.float32)
            for name, values in self.values.items()
        }

    def weights(self, attribute: str, power: float) -> NDArray[np.float32]:
        """Of each source: its kinship over the nearest's, to a power. One that lacks the attribute has 0."""
        voting = np.bincount(self.sources, self.marks[attribute].sum(axis=1)) > 0
        kinships = np.array(self.kinships, np.float32) * voting
        return np.asarray((kinships / kinships.max()) ** power, np.float32)

    def distribution(self, attribute: str) -> Distribution:
        """Each token's votes. A source word whose tag lacks the attribute abstains."""
        weights = self.weights(attribute, POS_POWER if attribute == "POS" else VALUE_POWER)
        return Distribution(
            self.values[attribute], self.matrix @ (self.marks[attribute] * weights[self.sources, None])
        )
