# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Feeding a session with sentences, and turning its answers into `Word`s."""

from operator import attrgetter

from morphfst.arrays import Ints
from morphfst.limits import MAX_SENTENCE_LENGTH
from morphfst.tags import Tag
from morphfst.tokenizer import Batch
from taggers.decoding.session import Session
from taggers.decoding.words import Reading, Word

MAX_REJECTED = 31

_new = tuple.__new__  # three times as fast as calling a named tuple


class Annotator:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.printed = session.tagset.printed
        self.confidence = self.rejected = False
        self.longest: int = MAX_SENTENCE_LENGTH

    def ask_for(self, confidence: bool, rejected: bool) -> None:
        self.confidence, self.rejected = confidence, rejected

    def open(self, batch: Batch) -> None:
        self.text: str = batch.text
        self.offset = batch.offset
        self.starts: Ints = batch.starts
        self.ends: Ints = batch.ends
        self.sentences: Ints = batch.sentences
        self.sizes: Ints = batch.sizes
        self.splits: dict[int, tuple[str, ...]] = batch.splits
        self.joined: dict[int, str] = batch.joined
        self.learn_words()

    def learn_words(self) -> None:
        """All new words first, so that analyzer and decoder do not take the processor's cache in turns."""
        passage = self.session.passage
        passage.clear()
        for sentence in range(len(self.sentences) - 1):
            for token in range(self.sentences[sentence], self.sentences[sentence + 1]):
                if self.sizes[token] > 1:
                    for place, form in enumerate(self.splits[token]):
                        passage.add(form, 0, len(form), place > 0)
                elif self.joined and token in self.joined:
                    form = self.joined[token]
                    passage.add(form, 0, len(form), False)
                else:  # the size is 0 in CoNLL-U, for a word that goes on a range
                    passage.add(self.text, self.starts[token], self.ends[token], self.sizes[token] == 0)
            passage.end_sentence()

    def decode(self, sentence: int) -> None:
        self.session.decode(sentence, self.confidence or self.rejected)

    def words(self, sentence: int) -> list[Word]:
        """The words of the open batch's sentence that was just decoded."""
        words: list[Word] = []
        for token in range(self.sentences[sentence], self.sentences[sentence + 1]):
            start, end = self.starts[token], self.ends[token]
            for form in (self.text[start:end],) if self.sizes[token] <= 1 else self.splits[token]:
                words.append(self.word(len(words), form, self.offset + start, self.offset + end))
        return words

    def tag_batch(self, batch: Batch) -> list[list[Word]]:
        self.open(batch)
        sentences = []
        for sentence in range(len(self.sentences) - 1):
            self.decode(sentence)
            sentences.append(self.words(sentence))
        return sentences

    def tag_sentences(self, sentences: list[list[str]]) -> list[list[Word]]:
        """Sentences that are already split into words. An overlong one is decoded in pieces."""
        passage = self.session.passage
        passage.clear()
        for forms in sentences:
            for place in range(len(forms)):
                form = forms[place]
                passage.add(form, 0, len(form), False)
                if place + 1 == len(forms) or (place + 1) % self.longest == 0:
                    passage.end_sentence()
        tagged, piece = [], 0
        for forms in sentences:
            words = []
            for place in range(len(forms)):
                if place % self.longest == 0:
                    self.decode(piece)
                    piece += 1
                words.append(self.word(place % self.longest, forms[place], None, None))
            tagged.append(words)
        return tagged

    def word(self, place: int, form: str, start: int | None, end: int | None) -> Word:
        session = self.session
        tag, guessed = session.tag(place), session.is_guessed(place)
        confidence = session.confidence(place) if self.confidence else None
        rejected = self.other_readings(place) if self.rejected else ()
        lemma = session.lemma(place, session.trellis.chosen[place])
        return _new(Word, (form, lemma, self.printed[tag], guessed, start, end, confidence, rejected))

    def other_readings(self, place: int) -> tuple[Reading, ...]:
        session, trellis = self.session, self.session.trellis
        candidates = list(range(trellis.starts[place], trellis.starts[place + 1]))
        ranked = sorted([(-trellis.posteriors[each], -trellis.scores[each], each) for each in candidates])
        readings: dict[tuple[str, Tag], float] = {}
        for _, _, candidate in ranked[: MAX_REJECTED + 1]:
            key = session.lemma(place, candidate), self.printed[trellis.tags[candidate]]
            readings[key] = readings.get(key, 0.0) + session.probability(place, candidate)
        readings.pop((session.lemma(place, trellis.chosen[place]), self.printed[session.tag(place)]), None)
        others = [Reading(lemma, printed, weight) for (lemma, printed), weight in readings.items()]
        return tuple(sorted(others, key=attrgetter("probability"), reverse=True))
