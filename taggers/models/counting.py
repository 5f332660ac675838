"""Training `Emissions`: counting the tags of words and of rare words' suffixes."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.sparse import coo_array, csr_array

from morphfst.limits import MAX_WORD_LENGTH
from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text.case import LetterCase
from morphfst.text.shapes import default_shape
from morphfst.text.spelling import continues_sentence, plain
from taggers.decoding.emissions import LOWER, MAX_SUFFIX, UPPER, Emissions
from taggers.decoding.texts import Texts, joined
from taggers.lattice import Lattice
from taggers.matrices import Numbers, entry_rows
from taggers.models.lemma_training import lexeme_classes

RARE = 10  # unseen words are like those seen no more often than this
SUFFIX_CAUTION = 3.0  # a suffix's own counts are mixed with this many tokens of the next shorter one
MAX_ROW = 48  # tags of one word or suffix
LEAST_COUNT = 0.02  # of a word's tag
LEAST_SHARE = 0.001  # of a suffix's tag
SHORT_SUFFIX = 4  # a longer one is kept only if several words share all but its first letter


def train_emissions(
    lattice: Lattice,
    novelty: float = 0.3,
    lemmas: Iterable[tuple[str, Tag]] = (),
    case: LetterCase | None = None,
    verdicts: Sequence[Lattice] = (),
) -> Emissions:
    """For `novelty` and `lemmas`, see `Emissions`. A word that only `verdicts` count is still a guess."""
    lower = (case or LetterCase()).lower
    whole = Lattice.joined([lattice, *verdicts]) if verdicts else lattice
    words, counts = _word_counts(whole, lower)
    rows = _rows(words, counts, LEAST_COUNT)
    if verdicts:
        rows["guessed"] = _not_counted(Texts(rows["keys"]), lattice, lower)
    lexemes = lexeme_classes(lemmas)
    return Emissions(
        {
            "tags": whole.tags,
            "words": rows,
            "suffixes": _suffix_rows(words, counts, lower),
            "novelty": novelty,
            "lemmas": joined(lexemes),
            "lexeme_classes": joined(lexemes.values()),
        }
    )


def _not_counted(keys: Texts, lattice: Lattice, lower: Callable[[str], str]) -> np.ndarray:
    words, counts = _word_counts(lattice, lower)
    counted = {words[row] for row in counts.nonzero()[0].tolist()}
    return np.array([keys.text(row) not in counted for row in range(keys.count)], np.int32)


def _word_counts(lattice: Lattice, lower: Callable[[str], str]) -> tuple[list[str], csr_array]:
    """A capital that only opens a sentence is not counted as one, unless the word is a name."""
    text = lattice.text
    spellings = [plain(word[:MAX_WORD_LENGTH]) for word in text.words]
    numbers = Numbers[str]()
    as_written, lowered = numbers.of(spellings), numbers.of(map(lower, spellings))
    is_wordlike = np.array([continues_sentence(word) for word in spellings], bool)
    opens = np.append(~np.roll(is_wordlike[text.tokens], 1), False)
    opens[text.starts] = True
    is_name = np.array([tag.upos == "PROPN" for tag in lattice.tags], np.float32)
    loses_capital = opens[:-1] & ((lattice.candidates @ is_name)[lattice.sets] < 0.5)
    rows = np.where(loses_capital, lowered[text.tokens], as_written[text.tokens])
    uses = coo_array((np.ones(len(rows)), (rows, lattice.sets)), (len(numbers), lattice.candidates.shape[0]))
    return list(numbers), csr_array(uses.tocsr() @ lattice.candidates)


def _suffix_rows(words: Sequence[str], counts: csr_array, lower: Callable[[str], str]) -> Contents:
    totals = counts.sum(axis=1)
    numbers = Numbers[str]()
    rows, columns = [], []
    used = np.flatnonzero(totals > 0)
    rare = used[totals[used] <= RARE]
    for number in (rare if len(rare) else used).tolist():
        for key in _suffix_keys(words[number], lower(words[number])):
            rows.append(numbers[key])
            columns.append(number)
    weights = 1 / np.sqrt(np.maximum(totals[columns], 1))
    tallies = csr_array(coo_array((weights, (rows, columns)), (len(numbers), len(words))).tocsr() @ counts)
    keys = list(numbers)
    caution = np.array([0.0 if len(key) == 1 or key[0] == "#" else SUFFIX_CAUTION for key in keys])
    tallies.data /= (tallies.sum(axis=1) + caution)[entry_rows(tallies)]
    is_shared = np.bincount(np.array(rows, np.intp), minlength=len(keys)) > 1

    def is_kept(key: str) -> bool:
        kind, suffix = key[0], key[1:]
        return kind == "#" or len(suffix) <= SHORT_SUFFIX or bool(is_shared[numbers[kind + suffix[1:]]])

    kept = [number for number, key in enumerate(keys) if is_kept(key)]
    return _rows([keys[number] for number in kept], tallies[np.array(kept, np.intp)], LEAST_SHARE)


def _suffix_keys(word: str, lowered: str) -> list[str]:
    if shape := default_shape(word):
        return ["#" + shape.upos]
    kind = UPPER if word[:1].isupper() else LOWER
    return [kind + lowered[len(lowered) - length :] for length in range(min(len(lowered), MAX_SUFFIX) + 1)]


def _rows(keys: Sequence[str], weights: csr_array, least: float) -> Contents:
    """The heaviest few tags of each key, heaviest first. Keys that are left with none are dropped."""
    rows = entry_rows(weights)
    order = np.lexsort((weights.indices, -weights.data, rows))
    order = order[(np.arange(len(order)) - weights.indptr[rows] < MAX_ROW) & (weights.data[order] >= least)]
    used, sizes = np.unique(rows[order], return_counts=True)
    return {
        "keys": joined([keys[row] for row in used.tolist()]),
        "starts": np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32),
        "tags": weights.indices[order].astype(np.int32),
        "weights": weights.data[order].astype(np.float32),
    }
