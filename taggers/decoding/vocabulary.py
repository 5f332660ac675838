# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The word cache: each word's candidates are worked out once, and found again without making a string."""

import math

from morphfst.analysis import kinds
from morphfst.analysis.lookup import Analysis
from morphfst.arrays import GROWTH, Floats, Ints, grown, zeros
from morphfst.context.cohorts import Cohorts
from morphfst.numbering import Numbering
from morphfst.text.letter_set import LetterSet
from morphfst.text.output import Output
from morphfst.text.spelling import continues_sentence
from taggers.decoding.parts import Scorer, Transitions
from taggers.decoding.proposer import NAME, Knowledge, Proposer
from taggers.decoding.spellings import Spellings
from taggers.decoding.tagset import Tagset
from taggers.decoding.texts import text_key
from taggers.decoding.trellis import Trellis

MAX_WORDS = 200_000  # about 150 MB in all the caches
MAX_CANDIDATES = 1_500_000
INSIDE_SENTENCE, CASELESS = kinds.INSIDE_SENTENCE, kinds.CASELESS
LISTED, GUESSED = Knowledge.LISTED, Knowledge.GUESSED
SETTING_STEP = 0x0123_4567_89AB_CDEF  # gives each setting keys of its own
MARKED, UNASKED = -1.0, 0.0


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
    """Word w, of `size`, has the readings `starts[w]` to `starts[w + 1]`; with none, any tag.

    The first `counts[w]` are its candidates, and the rest a reserve. To context rules it is cohort w + 1.
    A form is another word in each setting: `Ley` inside a sentence, at its start, and in a title.
    Forms and lemmas are numbers of `spellings`. A lemma that is only proposed stands as `~number`.
    """

    def __init__(
        self,
        tagset: Tagset,
        proposer: Proposer,
        transitions: Transitions,
        scorer: Scorer,
        cohorts: Cohorts | None,
    ) -> None:
        self.proposer, self.transitions, self.scorer, self.cohorts = proposer, transitions, scorer, cohorts
        self.lemmatizer, self.all_tags = proposer.lemmatizer, tagset.tags
        self.state_table = States(transitions, tagset)
        self.any_count = tagset.own_count
        self.marked_letters = LetterSet(proposer.respeller.marked_letters if proposer.respeller else "")
        self.touched = 0
        self.starts: Ints = zeros("i", 256)
        self.counts: Ints = zeros("i", 256)
        self.word_classes: Ints = zeros("i", 256)
        self.knowledge: Ints = zeros("b", 256)
        self.caseless: Ints = zeros("b", 256)
        self.marks: Floats = zeros("f", 256)  # MARKED, UNASKED, or the odds that the word lacks diacritics
        self.continues: Ints = zeros("b", 256)  # whether the next word is inside a sentence
        self.capitals: Ints = zeros("b", 256)  # whether it has a capital that says something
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
        if self.cohorts is not None:
            self.cohorts.clear()

    def find(self, key: int, setting: int) -> int:
        """The number of the word whose letters have this `text_key`, or -1."""
        return self.hashes.find(key ^ setting * SETTING_STEP)

    def find_within(self, token: tuple[str, ...], place: int, setting: int) -> int:
        """The number of one word of a token that the grammar's morphemes divide, which is added if new."""
        whole = "\t".join([*token, str(place)])
        key = ~text_key(whole, 0, len(whole))
        word = self.find(key, setting)
        if word >= 0:
            return word
        flags = [setting & flag != 0 for flag in (INSIDE_SENTENCE, CASELESS, kinds.UNMARKED)]
        words = self.proposer.analyzer.candidates_within(token, *flags)
        return self.add(token[place], setting, key, words[place])

    def add(self, written: str, setting: int, key: int, analyses: list[Analysis] | None) -> int:
        proposer = self.proposer
        proposer.propose(written, setting, analyses)
        tally, form, word, first = proposer.tally, proposer.form, self.size, self.starts[self.size]
        self.reserve(word + 2, first + tally.end + 1)
        self.word_classes[word] = self.transitions.word_class(form)
        self.knowledge[word], self.continues[word] = (
            proposer.knowledge,
            proposer.is_plain or continues_sentence(form),
        )
        self.caseless[word] = setting & CASELESS != 0
        self.capitals[word] = setting & INSIDE_SENTENCE != 0 and (proposer.is_name or not self.caseless[word])
        self.marks[word] = MARKED if self.marked_letters.count_in(written) else UNASKED
        self.lemmas[first] = 0  # `fetch` reads it even if there are no readings
        for place in range(tally.end):
            self.tags[first + place] = tally.tags[place]
            self.scores[first + place] = math.log(tally.weights[place])
            lemma = self.proposed_lemma(first, place)
            self.lemmas[first + place] = (
                lemma if tally.firm[place] or (lemma and self.lemmatizer is None) else ~lemma
            )
        for place in range(tally.size):
            self.states[first + place] = self.state(word, tally.tags[place])
        self.starts[word + 1], self.counts[word] = first + tally.end, tally.size
        self.forms[word] = self.spellings.add(form)
        self.size += 1
        tags = [tally.tags[place] for place in range(tally.size)]
        self.scorer.add_word(form, tags, [tally.weights[place] for place in range(tally.size)])
        if self.cohorts is not None:
            self.add_cohort(self.cohorts, word, form)
        return self.hashes.add(key ^ setting * SETTING_STEP)

    def is_guessed(self, word: int) -> bool:
        return self.knowledge[word] != LISTED

    def is_unknown(self, word: int) -> bool:
        return self.knowledge[word] == GUESSED

    def has_marks(self, word: int) -> bool:
        return self.marks[word] == MARKED

    def unmarked_odds(self, word: int) -> float:
        """See `Respeller.odds`. They are worked out when first asked for."""
        if self.marks[word] == UNASKED:
            self.marks[word] = self.proposer.respeller.odds(self.form(word)) if self.proposer.respeller else 1
        return max(self.marks[word], 1.0)

    def likeliest_upos(self, word: int) -> str:
        """Nothing for a word that is a mere guess."""
        is_known = self.counts[word] > 0 and not self.is_unknown(word)
        return self.all_tags[self.tags[self.starts[word]]].upos if is_known else ""

    def add_cohort(self, cohorts: Cohorts, word: int, form: str) -> None:
        tally = self.proposer.tally
        cohorts.open(form, self.capitals[word] != 0)
        for place in range(tally.end):
            lemma = tally.lemmas[place]
            if lemma is None and self.knowledge[word] == LISTED:
                lemma = self.lemma(word, self.starts[word] + place, tally.tags[place])
            cohorts.add(tally.tags[place], lemma or "", tally.weights[place] * tally.portions[place])
        cohorts.close()

    def state(self, word: int, tag: int) -> int:
        return self.state_table.find(tag, self.word_classes[word])

    def proposed_lemma(self, first: int, place: int) -> int:
        """The readings of a word mostly share their lemmas."""
        lemmas = self.proposer.tally.lemmas
        lemma = lemmas[place]
        for earlier in range(place):
            if lemmas[earlier] is lemma:
                return max(self.lemmas[first + earlier], ~self.lemmas[first + earlier])
        return self.spellings.add(lemma) if lemma else 0

    def reserve(self, words: int, readings: int) -> None:
        if words > len(self.starts):
            room = GROWTH * words
            self.starts, self.knowledge = grown(self.starts, room), grown(self.knowledge, room)
            self.word_classes, self.forms = grown(self.word_classes, room), grown(self.forms, room)
            self.continues, self.counts = grown(self.continues, room), grown(self.counts, room)
            self.capitals, self.caseless = grown(self.capitals, room), grown(self.caseless, room)
            self.marks = grown(self.marks, room)
        if readings > len(self.tags):
            room = GROWTH * readings
            self.tags, self.states = grown(self.tags, room), grown(self.states, room)
            self.scores, self.lemmas = grown(self.scores, room), grown(self.lemmas, room)

    def add_token(self, trellis: Trellis, word: int) -> int:
        """Adds a word with its candidates, and returns the place of the first."""
        source, count = self.starts[word], self.counts[word]
        first = trellis.add_token(word, count or self.any_count)
        for place in range(count):
            trellis.readings[first + place] = source + place
            trellis.tags[first + place] = self.tags[source + place]
            trellis.states[first + place] = self.states[source + place]
            trellis.scores[first + place] = self.scores[source + place]
        if count == 0:
            for tag in range(self.any_count):
                trellis.readings[first + tag], trellis.tags[first + tag] = -1, tag
                trellis.scores[first + tag], trellis.states[first + tag] = 0.0, self.state(word, tag)
        return first

    def fetch(self, words: Ints, start: int, end: int) -> None:
        """Brings these words into the processor's cache. It can wait for many at once only in such a loop."""
        touched = 0
        for place in range(start, end):
            first = self.starts[words[place]]
            touched += self.counts[words[place]] + self.tags[first] + self.states[first] + self.lemmas[first]
            touched += self.scores[first] < 0
        spellings, letters = self.spellings, self.spellings.letters.buffer
        for place in range(start, end):
            lemma = self.lemmas[self.starts[words[place]]]
            touched += letters[max(spellings.starts[max(lemma, ~lemma) + 1] - 1, 0)]
        self.touched = touched

    def form(self, word: int) -> str:
        return self.spellings.text(self.forms[word])

    def reading(self, word: int, tag: int) -> int:
        """The word's first reading with this tag, or -1."""
        for reading in range(self.starts[word], self.starts[word + 1]):
            if self.tags[reading] == tag:
                return reading
        return -1

    def lemma(self, word: int, reading: int, tag: int) -> str:
        """The `reading` is -1 for a tag that the word was not proposed with."""
        return (
            self.spellings.text(self.settled(word, reading)) if reading >= 0 else self.settle(word, tag, "")
        )

    def write_lemma(self, word: int, reading: int, tag: int, output: Output) -> None:
        """Like `lemma`, but mostly without making a string."""
        if reading >= 0:
            self.spellings.write(self.settled(word, reading), output)
        else:
            lemma = self.settle(word, tag, "")
            output.add_text(lemma, 0, len(lemma))

    def settled(self, word: int, reading: int) -> int:
        """A lemma that the grammar only guesses, or lacks, is settled when it is first asked for."""
        if self.lemmas[reading] < 0:
            number = ~self.lemmas[reading]
            proposed = self.spellings.text(number)
            lemma = self.settle(word, self.tags[reading], proposed)
            self.lemmas[reading] = number if lemma == proposed else self.spellings.add(lemma)
        return self.lemmas[reading]

    def settle(self, word: int, tag: int, proposed: str) -> str:
        form, case = self.form(word), self.proposer.case
        if self.caseless[word]:
            form = case.capitalized(form) if self.all_tags[tag].upos == NAME else case.lower(form)
        if self.lemmatizer is None:
            return proposed or form
        return self.lemmatizer.lemma(form, self.all_tags[tag], proposed, case.lower)
