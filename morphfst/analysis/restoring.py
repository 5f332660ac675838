# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""The spellings that a word typed without diacritics may stand for: `pujdu` is `půjdu`.

A word of twelve letters has thousands of ways to take marks. So the marks are put on letter by letter while
the lexicons' transducers read the word, and a spelling is given up as soon as no word begins so.
"""

import unicodedata
from functools import cache
from itertools import islice, product

from morphfst import limits
from morphfst.analysis.cascade import Cascade
from morphfst.analysis.transducer import Transducer, signature
from morphfst.arrays import Ints, zeros

MAX_WORD_LENGTH, MAX_DEPTH = limits.MAX_WORD_LENGTH, limits.MAX_DEPTH
MAX_STEPS = 100_000  # arcs that are tried for one word; real words take a few hundred
ENDING_LETTERS = 3  # of an unknown word, the last ones are tried with marks, as they decide its tags
MOST_GUESSED = 16  # spellings of an unknown word


@cache
def bare(letter: str) -> str:
    """The letter without its marks. Unicode shows those of `ł`, `ø` and `ı` only in their names."""
    base = unicodedata.normalize("NFD", letter)[0]
    try:
        return unicodedata.lookup(unicodedata.name(base).partition(" WITH ")[0].replace("DOTLESS ", ""))
    except (KeyError, ValueError):
        return base


@cache
def _choices(letters: str) -> dict[str, str]:
    """Each bare letter, with the letters that it may stand for, beginning with itself."""
    choices: dict[str, str] = {}
    for letter in letters:
        base = bare(letter)
        choices[base] = choices.get(base, base) + (letter if letter != base else "")
    return choices


class Restorer:
    """It has buffers of its own, so it serves one thread at a time."""

    def __init__(self, cascade: Cascade, letters: str) -> None:
        self.cascade = cascade
        self.letters = letters
        self.word: Ints = zeros("i", MAX_WORD_LENGTH + 1)
        self.choices: list[str] = []  # for each letter of the word
        self.found: dict[str, None] = {}
        self.steps = 0

    def known_spellings(self, word: str, start: int) -> list[str]:
        """The spellings that the lexicon or an acquired entry reads from `start` on."""
        self._prepare(word, start)
        self.found, self.steps = {}, 0
        for position in range(start):
            self.word[position] = ord(word[position])
        self._choose(self.cascade.lexicon, self.cascade.lexicon.start, start, 0)
        if self.cascade.acquired is not None:
            self._choose(self.cascade.acquired, self.cascade.acquired.start, start, 0)
        return list(self.found)

    def likely_spellings(self, word: str, start: int) -> list[str]:
        """The spellings that are worth a guess: the word with each choice of marks on its ending."""
        self._prepare(word, start)
        cut = max(len(word) - ENDING_LETTERS, start)
        endings = islice(product(*self.choices[cut:]), MOST_GUESSED)
        return [word[:cut] + "".join(ending) for ending in endings]

    def _prepare(self, word: str, start: int) -> None:
        """A letter that was typed with a mark stands only for itself."""
        marked = _choices(self.letters)
        self.choices = [marked.get(letter, letter) for letter in word[:MAX_WORD_LENGTH]]

    def _choose(self, transducer: Transducer, state: int, position: int, depth: int) -> None:
        """Tries each letter that may stand at `position`."""
        if position == len(self.choices):
            self.word[position] = 0
            self._walk(transducer, state, position, depth)
        else:
            letters = self.choices[position]
            for letter in letters:
                self.word[position] = ord(letter)
                self._walk(transducer, state, position, depth)

    def _walk(self, transducer: Transducer, state: int, position: int, depth: int) -> None:
        """Follows every arc of the state that fits the letter chosen for `position`."""
        self.steps += 1
        if self.steps > MAX_STEPS or depth == MAX_DEPTH:
            return
        left = len(self.choices) - position
        need = signature(self.word[position], left)
        arc = transducer.first_epsilon_arc(state, need)
        while arc and transducer.is_epsilon_arc(arc):
            if transducer.admits(arc, need):
                self._walk(transducer, transducer.target(arc), position, depth + 1)
            arc += 1
        if left == 0:
            if transducer.is_final(state):
                self.found["".join([chr(self.word[index]) for index in range(position)])] = None
        elif (target := transducer.after_letter(state, self.word[position])) >= 0:
            self._choose(transducer, target, position + 1, depth)
