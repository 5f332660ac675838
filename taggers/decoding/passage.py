# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Some sentences as numbers of the vocabulary: `clear`, then `add` each word and `end_sentence`.

How a word is looked up depends on how its sentence is typed. `Nueva` is a name in `Vive en Nueva York`, but
its capital says nothing in `Gobierno Aprueba Nueva Ley`; and `skoly` is `školy` in `Pujdu do skoly`. Only the
sentence itself is asked, so its tags are the same wherever it stands.
"""

from morphfst.analysis import kinds
from morphfst.arrays import Ints, grown, zeros
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tags import CLOSED_CLASSES
from morphfst.text.shapes import default_shape
from morphfst.text.spelling import continues_sentence
from taggers.decoding.texts import text_key
from taggers.decoding.vocabulary import Vocabulary

INSIDE_SENTENCE, CASELESS, UNMARKED = kinds.INSIDE_SENTENCE, kinds.CASELESS, kinds.UNMARKED

# How a word is written: `1990` or any word of a script without case, `ley`, `Ley`, `A`, `LEY`.
NO_CASE, SMALL, CAPITALIZED, LONE_CAPITAL, CAPITALS = range(5)

MINOR_LENGTH = 5  # a longer word has a capital in any style of title
SHOUTED_LENGTH = 5  # a shorter word in capitals may be an acronym, though it spells a common word
MAJOR = frozenset(["NOUN", "PROPN", "ADJ", "VERB"])
# A capital on a common word speaks for a title, but less so on a noun or adjective, of which names are made.
COMMON = dict.fromkeys((*CLOSED_CLASSES, "VERB", "ADV"), 2) | {"NOUN": 1, "ADJ": 1}
TITLE_POINTS = 3  # of which one is given for having no word in small letters
UNMARKED_ODDS = 30.0  # against a sentence's being typed without diacritics
SLIP_ODDS = 100.0  # against one word's lacking them, where others have theirs


class Passage:
    """Sentence s has the `words` from `sentences[s]` up to `sentences[s + 1]`.

    Until its sentence ends, word i is `texts[i][starts[i]:ends[i]]`.
    """

    def __init__(self, vocabulary: Vocabulary, has_syntactic_words: bool, is_even: bool) -> None:
        self.vocabulary, self.has_syntactic_words = vocabulary, has_syntactic_words
        # Where all candidates weigh the same, a far-fetched name would beat a word in small letters.
        self.is_even = is_even
        self.size = self.count = 0
        self.sentences: Ints = zeros("i", 256)
        self.words: Ints = zeros("i", 256)
        self.joined: Ints = zeros("i", 256)
        self.texts = [""] * 256
        self.starts: Ints = zeros("i", 256)
        self.ends: Ints = zeros("i", 256)
        self.keys: Ints = zeros("q", 256)
        self.casings: Ints = zeros("i", 256)
        self.settings: Ints = zeros("i", 256)
        self.long_forms: dict[int, str] = {}
        self.longest: int = MAX_WORD_LENGTH
        self.is_new = True  # until an encoder has read it

    def clear(self) -> None:
        """Only now can the vocabulary start again, when no word of it is in use."""
        if self.vocabulary.is_full():
            self.vocabulary.clear()
        if self.long_forms:
            self.long_forms = {}
        self.size = self.count = 0
        self.is_new = True

    def add(self, text: str, start: int, end: int, joined: bool) -> None:
        """A `joined` word is in one token with the last. Of an overlong one only the shape counts."""
        place = self.size
        if end - start > self.longest:
            form = self.long_forms[place] = text[start:end]
            end = start + self.longest if default_shape(form) else start
        if place == len(self.words):
            self.words, self.joined = grown(self.words, 2 * place), grown(self.joined, 2 * place)
            self.starts, self.ends = grown(self.starts, 2 * place), grown(self.ends, 2 * place)
            self.casings, self.settings = grown(self.casings, 2 * place), grown(self.settings, 2 * place)
            self.keys, self.texts = grown(self.keys, 2 * place), self.texts * 2
        self.texts[place], self.starts[place], self.ends[place] = text, start, end
        self.keys[place] = text_key(text, start, end)
        self.casings[place], self.settings[place], self.joined[place] = _casing(text, start, end), 0, joined
        self.size += 1

    def end_sentence(self) -> None:
        first = self.sentences[self.count]
        self.judge_case(first)
        self.look_up(first)
        if not self.vocabulary.marked_letters.is_empty and self.judge_marks(first):
            self.look_up(first)
        for place in range(first, self.size):
            self.texts[place] = ""
        self.count += 1
        if self.count == len(self.sentences):
            self.sentences = grown(self.sentences, 2 * self.count)
        self.sentences[self.count] = self.size

    def forms(self) -> list[list[str]]:
        """The words of each sentence, as they are truly spelled."""
        forms = [self.vocabulary.form(self.words[place]) for place in range(self.size)]
        return [forms[self.sentences[each] : self.sentences[each + 1]] for each in range(self.count)]

    def look_up(self, first: int) -> None:
        for place in range(first, self.size):
            setting = self.settings[place]
            says_something = setting & CASELESS or self.casings[place] > SMALL
            if says_something and place > first and self.vocabulary.continues[self.words[place - 1]]:
                setting |= INSIDE_SENTENCE
            if self.has_syntactic_words and (
                self.is_joined(first, place) or self.is_joined(first, place + 1)
            ):
                self.words[place] = self.find_within(first, place, setting)
            else:
                self.words[place] = self.find(place, setting)

    def find(self, place: int, setting: int) -> int:
        word = self.vocabulary.find(self.keys[place], setting)
        return (
            word if word >= 0 else self.vocabulary.add(self.written(place), setting, self.keys[place], None)
        )

    def written(self, place: int) -> str:
        text = self.texts[place]
        return text[self.starts[place] : self.ends[place]]

    def is_joined(self, first: int, place: int) -> bool:
        return first < place < self.size and self.joined[place] != 0

    def find_within(self, first: int, place: int, setting: int) -> int:
        start, end = place, place + 1
        while self.is_joined(first, start):
            start -= 1
        while self.is_joined(first, end):
            end += 1
        token = tuple([self.written(each) for each in range(start, end)])
        return self.vocabulary.find_within(token, place - start, setting)

    def judge_case(self, first: int) -> None:
        """Marks the words whose capitals, or whose lack of them, say nothing."""
        small = shouted = capitalized = 0
        for place in range(first, self.size):
            small += self.casings[place] == SMALL
            shouted += self.casings[place] == CAPITALS
            capitalized += self.casings[place] == CAPITALIZED or self.casings[place] == LONE_CAPITAL
        is_small = small > 0 and shouted + capitalized == 0
        if (is_small and not self.is_even) or (capitalized > 1 and self.is_title(first, small)):
            self.mark_caseless(first, self.size)
        elif shouted > 0:
            self.judge_capitals(first)

    def is_title(self, first: int, small: int) -> bool:
        """Whether it has no major word in small letters, and capitals on words that are no names."""
        for place in range(first, self.size):
            if self.casings[place] == SMALL and not self.joined[place] and self.is_major(place):
                return False
        points, inside = 0, False
        for place in range(first, self.size):
            if self.casings[place] == CAPITALIZED and inside:
                points += COMMON.get(self.likeliest_upos(place, CASELESS), 0)
            inside = continues_sentence(self.written(place))
        return points + (small == 0) >= TITLE_POINTS

    def is_major(self, place: int) -> bool:
        return self.ends[place] - self.starts[place] > MINOR_LENGTH or self.likeliest_upos(place, 0) in MAJOR

    def judge_capitals(self, first: int) -> None:
        """Looks at each run of words that have no small letter."""
        start = first
        for end in range(first, self.size + 1):
            if end == self.size or self.ends_run(end):
                if (start == first and end == self.size) or self.is_shouted(start, end):
                    self.mark_caseless(start, end)
                start = end + 1

    def ends_run(self, place: int) -> bool:
        """The words of a contraction may come in small letters, whatever it was written in."""
        is_small = self.casings[place] == SMALL and not self.joined[place]
        return is_small or self.casings[place] == CAPITALIZED

    def is_shouted(self, start: int, end: int) -> bool:
        """Whether a run in capitals is more than acronyms: a long common word, or two short ones."""
        length = 0
        for place in range(start, end):
            if self.casings[place] == CAPITALS and self.likeliest_upos(place, CASELESS) in COMMON:
                length += self.ends[place] - self.starts[place] + (length > 0)
        return length >= SHOUTED_LENGTH

    def likeliest_upos(self, place: int, setting: int) -> str:
        return self.vocabulary.likeliest_upos(self.find(place, setting))

    def mark_caseless(self, start: int, end: int) -> None:
        for place in range(start, end):
            if self.casings[place] != NO_CASE:
                self.settings[place] = CASELESS

    def judge_marks(self, first: int) -> bool:
        """Marks the words that may lack their diacritics, and says whether there are any.

        They all may, if none has any and some are unknown so. Otherwise only a sure slip is mended.
        """
        vocabulary, has_marks, odds, is_changed = self.vocabulary, False, 1.0, False
        for place in range(first, self.size):
            has_marks = has_marks or vocabulary.has_marks(self.words[place])
        for place in range(first, self.size):
            word, is_small = self.words[place], self.casings[place] == SMALL
            if is_small and vocabulary.is_unknown(word) if has_marks else vocabulary.is_guessed(word):
                odds *= vocabulary.unmarked_odds(word)
                if vocabulary.unmarked_odds(word) >= SLIP_ODDS and is_small:
                    self.settings[place] |= UNMARKED
                    is_changed = True
        if has_marks or odds < UNMARKED_ODDS:
            return is_changed
        for place in range(first, self.size):
            self.settings[place] |= UNMARKED
        return True


def _casing(text: str, start: int, end: int) -> int:
    """By the first letter that has a case, and if that is a capital, by the others."""
    capitals = 0
    for index in range(start, end):
        letter = text[index]
        if letter.islower():
            return CAPITALIZED if capitals else SMALL
        capitals += letter.isupper()
    return CAPITALS if capitals > 1 else LONE_CAPITAL if capitals else NO_CASE
