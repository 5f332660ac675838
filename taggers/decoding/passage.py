# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Some sentences as numbers of the vocabulary: `clear`, then `add` each word and `end_sentence`."""

from morphfst.arrays import Ints, grown, zeros
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.text.shapes import default_shape
from taggers.decoding.vocabulary import Vocabulary


class Passage:
    """Sentence s has the `words` from `sentences[s]` up to `sentences[s + 1]`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.size = self.count = 0
        self.sentences: Ints = zeros("i", 256)
        self.words: Ints = zeros("i", 256)
        self.joined: Ints = zeros("i", 256)
        self.long_forms: dict[int, str] = {}
        self.longest: int = MAX_WORD_LENGTH
        self.inside_sentence = False

    def clear(self) -> None:
        """Only now can the vocabulary start again, when no word of it is in use."""
        if self.vocabulary.is_full():
            self.vocabulary.clear()
        if self.long_forms:
            self.long_forms = {}
        self.size = self.count = 0
        self.inside_sentence = False

    def add(self, text: str, start: int, end: int, joined: bool) -> None:
        """A `joined` word is in one token with the last. Of an overlong one only the shape counts."""
        if end - start > self.longest:
            form = self.long_forms[self.size] = text[start:end]
            end = start + self.longest if default_shape(form) else start
        if self.size == len(self.words):
            self.words, self.joined = grown(self.words, 2 * self.size), grown(self.joined, 2 * self.size)
        word = self.vocabulary.find(text, start, end, self.inside_sentence)
        self.inside_sentence = self.vocabulary.continues[word] != 0
        self.words[self.size], self.joined[self.size] = word, joined
        self.size += 1

    def end_sentence(self) -> None:
        self.count += 1
        if self.count == len(self.sentences):
            self.sentences = grown(self.sentences, 2 * self.count)
        self.sentences[self.count] = self.size
        self.inside_sentence = False
