# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The word cache: each word's candidates are worked out once, and found again without making a string."""

import math

from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.numbering import Numbering
from morphfst.text.output import Output
from morphfst.text.spelling import continues_sentence
from taggers.decoding.lemmas import Lemmas
from taggers.decoding.parts import Scorer, Transitions
from taggers.decoding.proposer import Proposer
from taggers.decoding.spellings import Spellings
from taggers.decoding.tagset import Tagset
from taggers.decoding.texts import text_key
from taggers.decoding.trellis import Trellis

MAX_WORDS = 48_000
MAX_CANDIDATES = 400_000


class States:
    """Remembers the states that transitions give to numbered tags."""

    def __init__(self, transitions: Transitions, tagset: Tagset) -> None:
        self.transitions, self.tags = transitions, tagset.tags
        self.known = Numbering()
        self.states: Ints = zeros("q", 256)

    def find(self, tag: int, word_class: int) -> int:
        number = self.known.find(tag * 0x10000 + word_class)
        if number < 0:
            state = self.transitions.state(self.tags[tag], word_class)
            number = self.known.add(tag * 0x10000 + word_class)
            if number == len(self.states):
                self.states = grown(self.states, 2 * number)
            self.states[number] = state
        return self.states[number]


class Vocabulary:
    """Word w, of `size`, has the candidates `starts[w]` to `starts[w + 1]`; with none, any tag.

    A capitalised form is two words: one inside a sentence, and one where any word would have a capital.
    Forms and lemmas are numbers of `spellings`. A lemma that is only proposed stands as `~number`.
    """

    def __init__(
        self,
        tagset: Tagset,
        proposer: Proposer,
        transitions: Transitions,
        scorer: Scorer,
        lemmatizer: Lemmas | None,
    ) -> None:
        self.proposer, self.transitions, self.scorer = proposer, transitions, scorer
        self.lemmatizer, self.all_tags = lemmatizer, tagset.tags
        self.state_table = States(transitions, tagset)
        self.any_count = tagset.own_count
        self.starts: Ints = zeros("i", 256)
        self.word_classes: Ints = zeros("i", 256)
        self.guessed: Ints = zeros("b", 256)
        self.continues: Ints = zeros("b", 256)  # whether the next word is inside a sentence
        self.tags: Ints = zeros("i", 256)
        self.states: Ints = zeros("q", 256)
        self.scores: Floats = zeros("f", 256)
        self.forms: Ints = zeros("i", 256)
        self.lemmas: Ints = zeros("i", 256)
        self.hashes, self.spellings, self.size = Numbering(), Spellings(), 0

    def is_full(self) -> bool:
        return self.size >= MAX_WORDS or self.starts[self.size] >= MAX_CANDIDATES

    def clear(self) -> None:
        self.hashes, self.spellings, self.size = Numbering(), Spellings(), 0
        self.scorer.forget_words()

    def find(self, text: str, start: int, end: int, inside_sentence: bool) -> int:
        """The number of the word `text[start:end]`, which is added if it is new."""
        inside_sentence = inside_sentence and end > start and text[start].isupper()
        key = ~text_key(text, start, end) if inside_sentence else text_key(text, start, end)
        word = self.hashes.find(key)
        return word if word >= 0 else self.add(text[start:end], inside_sentence, key)

    def add(self, form: str, inside_sentence: bool, key: int) -> int:
        proposer = self.proposer
        proposer.propose(form, inside_sentence)
        word, first = self.size, self.starts[self.size]
        self.reserve(word + 2, first + proposer.size)
        self.word_classes[word] = self.transitions.word_class(form)
        self.guessed[word], self.continues[word] = proposer.guessed, continues_sentence(form)
        for place in range(proposer.size):
            self.tags[first + place] = proposer.tags[place]
            self.states[first + place] = self.state_table.find(proposer.tags[place], self.word_classes[word])
            self.scores[first + place] = math.log(proposer.weights[place])
            self.lemmas[first + place] = ~self.proposed_lemma(first, place)
        self.starts[word + 1] = first + proposer.size
        self.forms[word] = self.spellings.add(form)
        self.size += 1
        tags = [proposer.tags[place] for place in range(proposer.size)]
        self.scorer.add_word(form, tags, [proposer.weights[place] for place in range(proposer.size)])
        return self.hashes.add(key)

    def proposed_lemma(self, first: int, place: int) -> int:
        """The candidates of a word mostly share their lemmas."""
        lemma = self.proposer.lemmas[place]
        for earlier in range(place):
            if self.proposer.lemmas[earlier] is lemma:
                return ~self.lemmas[first + earlier]
        return self.spellings.add(lemma) if lemma else 0

    def reserve(self, words: int, candidates: int) -> None:
        if words > len(self.starts):
            self.starts, self.guessed = grown(self.starts, 2 * words), grown(self.guessed, 2 * words)
            self.word_classes, self.forms = grown(self.word_classes, 2 * words), grown(self.forms, 2 * words)
            self.continues = grown(self.continues, 2 * words)
        if candidates > len(self.tags):
            room = 2 * candidates
            self.tags, self.states = grown(self.tags, room), grown(self.states, room)
            self.scores, self.lemmas = grown(self.scores, room), grown(self.lemmas, room)

    def add_token(self, trellis: Trellis, word: int) -> None:
        source, count = self.starts[word], self.starts[word + 1] - self.starts[word]
        first = trellis.add_token(word, count or self.any_count)
        for place in range(count):
            trellis.tags[first + place] = self.tags[source + place]
            trellis.states[first + place] = self.states[source + place]
            trellis.scores[first + place] = self.scores[source + place]
        if count == 0:
            for tag in range(self.any_count):
                trellis.tags[first + tag], trellis.scores[first + tag] = tag, 0.0
                trellis.states[first + tag] = self.state_table.find(tag, self.word_classes[word])

    def form(self, word: int) -> str:
        return self.spellings.text(self.forms[word])

    def lemma(self, word: int, tag: int) -> str:
        candidate = self.candidate(word, tag)
        return (
            self.spellings.text(self.settled(word, candidate))
            if candidate >= 0
            else self.settle(word, tag, "")
        )

    def write_lemma(self, word: int, tag: int, output: Output) -> None:
        """Like `lemma`, but mostly without making a string."""
        candidate = self.candidate(word, tag)
        if candidate >= 0:
            self.spellings.write(self.settled(word, candidate), output)
        else:
            lemma = self.settle(word, tag, "")
            output.add_text(lemma, 0, len(lemma))

    def candidate(self, word: int, tag: int) -> int:
        for candidate in range(self.starts[word], self.starts[word + 1]):
            if self.tags[candidate] == tag:
                return candidate
        return -1

    def settled(self, word: int, candidate: int) -> int:
        """A candidate's lemma is settled when it is first asked for."""
        if self.lemmas[candidate] < 0:
            number = ~self.lemmas[candidate]
            proposed = self.spellings.text(number)
            lemma = self.settle(word, self.tags[candidate], proposed)
            self.lemmas[candidate] = number if lemma == proposed else self.spellings.add(lemma)
        return self.lemmas[candidate]

    def settle(self, word: int, tag: int, proposed: str) -> str:
        if self.lemmatizer is None:
            return proposed or self.form(word)
        return self.lemmatizer.lemma(self.form(word), self.all_tags[tag], proposed)
