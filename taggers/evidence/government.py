"""Which case an adposition governs, where a treebank does not say.

In `talon takana on koira`, `takana` has the genitive of `talon`, since its noun stands before it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from morphfst.text.conllu import Sentences, TreebankWord

REACH = 5  # words searched for one with a case


class Government:
    """Learns on which side each adposition has its noun: from heads, or else from where cases stand."""

    def __init__(self, sentences: Sentences) -> None:
        self.leanings: Counter[str] = Counter()  # to the right, less to the left
        for words in sentences:
            for place, word in enumerate(words):
                if word.tag and word.tag.upos == "ADP":
                    self.leanings[word.form.casefold()] += _leaning(words, place)
        self.usual_side = 1 if self.leanings.total() >= 0 else -1

    def cases(self, words: Sequence[TreebankWord], place: int) -> Iterator[str]:
        """Those of the words on the adposition's own side, nearest first."""
        # One token against the language's habit may be chance, so the habit counts for a little more.
        leaning = self.leanings[words[place].form.casefold()] + 1.5 * self.usual_side
        is_before_noun = words[place].head > 0 if _has_noun(words[place]) else leaning > 0
        side = words[place + 1 : place + 1 + REACH] if is_before_noun else words[:place][: -REACH - 1 : -1]
        return filter(None, map(_case, side))


def _leaning(words: Sequence[TreebankWord], place: int) -> int:
    if _has_noun(words[place]):
        return 1 if words[place].head > 0 else -1
    before, after = words[max(place - 1, 0) : place], words[place + 1 : place + 2]
    return any(map(_case, after)) - any(map(_case, before))


def _has_noun(word: TreebankWord) -> bool:
    return word.head != 0 and word.relation.partition(":")[0] == "case"


def _case(word: TreebankWord) -> str | None:
    return word.tag and word.tag.get("Case")
