"""Which words and sentences will teach most once they are corrected.

A correction teaches its whole lemma, so what is at stake in a word is the errors expected of that lemma in
all the text. Once a lemma has been shown, little is left at stake in it.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

from taggers.decoding.words import Word

GUESSED_DOUBT = 0.15  # added for a word of no list, whose right tag is often not among its candidates
REPEAT = 0.05  # the share of a lemma's stake that is left each time it has been shown
SURE_WORTH = 0.5  # even a token that seems sure may show that its lemma is wrong
SENTENCE_COST = 2  # in words, of turning to a new sentence
LEAST_POOL, MAX_LEMMAS = 5_000, 200_000  # sentences and stakes that are remembered, which bounds the memory

Doubt = tuple[str, float]  # a word's lemma in small letters, and how likely the word is to be wrong


def doubt_about(word: Word) -> Doubt:
    """The word needs its confidence. Signs and figures have no lemma to be learnt."""
    is_word = any(map(str.isalpha, word.form))
    return word.lemma.lower(), is_word * (1 - (word.confidence or 0) + GUESSED_DOUBT * word.guessed)


def worths(doubts: Sequence[Doubt]) -> list[float]:
    """For each word of a text, what checking it is worth if all of greater worth have been checked."""
    stakes: dict[str, float] = defaultdict(float)
    for lemma, doubt in doubts:
        stakes[lemma] += doubt
    found = [0.0] * len(doubts)
    for place in sorted(range(len(doubts)), key=lambda place: -doubts[place][1]):
        lemma, doubt = doubts[place]
        found[place] = stakes[lemma] * (SURE_WORTH + doubt)
        stakes[lemma] *= REPEAT
    return found


class Selection:
    """Is given a text's sentences one by one, and keeps the `size` that teach most for their length."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.stakes: dict[str, float] = defaultdict(float)
        self.pool: list[tuple[dict[str, float], int, bytes]] = []

    def add(self, sentences: Sequence[tuple[Sequence[Doubt], bytes]]) -> None:
        for doubts, written in sentences:
            for lemma, doubt in doubts:
                self.stakes[lemma] += doubt
            self.pool.append((dict(sorted(doubts)), len(doubts) + SENTENCE_COST, written))
            if len(self.pool) >= 2 * (kept := max(LEAST_POOL, 2 * self.size)):
                self.pool = [self.pool[place] for place in sorted(self._best(kept))]
            if len(self.stakes) >= 2 * MAX_LEMMAS:
                self.stakes = defaultdict(
                    float, heapq.nlargest(MAX_LEMMAS, self.stakes.items(), itemgetter(1))
                )

    def chosen(self) -> list[bytes]:
        """The most instructive first."""
        return [self.pool[place][2] for place in self._best(self.size)]

    def _best(self, count: int) -> list[int]:
        """Greedily. A sentence's worth only falls, so it is worked out anew only when it comes to the top."""
        stakes = defaultdict(float, self.stakes)

        def rank(place: int) -> tuple[float, int]:
            doubts, cost, _ = self.pool[place]
            return -sum(stakes[lemma] * (SURE_WORTH + doubt) for lemma, doubt in doubts.items()) / cost, place

        waiting, best = sorted(map(rank, range(len(self.pool)))), list[int]()
        while waiting and len(best) < count:
            fresh = rank(heapq.heappop(waiting)[1])
            if waiting and fresh > waiting[0]:
                heapq.heappush(waiting, fresh)
                continue
            best.append(fresh[1])
            for lemma in self.pool[fresh[1]][0]:
                stakes[lemma] *= REPEAT
        return best
