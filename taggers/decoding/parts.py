# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""What the decoder asks of a model's transitions and context scorer. The base classes score everything 0."""

from morphfst.storage import Contents
from morphfst.tags import Tag
from taggers.decoding.trellis import Trellis


class Part:
    """A part is built from its `contents`, which the model file stores; the constructor checks them.

    It never changes afterwards, so threads can share it.
    """

    def __init__(self, contents: Contents) -> None:
        self.contents = contents


class Transitions(Part):
    """The log score of state c after a and b is `pair(b, c) + triple(history(a, b), c)`.

    A state is any number that the part likes; 0 stands before and after each sentence.
    """

    def word_class(self, form: str) -> int:
        """What states keep of the word itself, such as its capital: a number below 65,536."""
        return 0

    def state(self, tag: Tag, word_class: int) -> int:
        """The state of any tag, even one that training never saw. Callers remember the answer."""
        return 1

    def pair(self, previous: int, state: int) -> float:
        return 0.0

    def history(self, previous: int, state: int) -> int:
        """A number for all that two states tell about a third, or -1 if the second tells it alone."""
        return -1

    def triple(self, history: int, state: int) -> float:
        return 0.0


class Scorer:
    """Scores candidates from the words around them, for one thread.

    Tags and words are numbered from 0 in the order in which they are added, the model's own tags first.
    """

    def add_tag(self, tag: Tag) -> None:
        """Called once for each tag, which may be one that training never saw."""

    def add_word(self, form: str, tags: list[int], probabilities: list[float]) -> None:
        """Called once for each word, with its candidates out of context; none if it may have any tag."""

    def forget_words(self) -> None:
        """Called when the word cache is full. The next word is number 0 again."""

    def score(self, trellis: Trellis, weight: float) -> None:
        """Adds `weight` times a log score to the candidates in `trellis.scores`."""


class Context(Part):
    def scorer(self) -> Scorer:
        return Scorer()
