"""Finds the paradigm and marks of a dictionary's headwords, from their labels and the forms that are given.

`писать` with `пишу` and `пишет` fits the paradigm писать and not читать, which would give `писаю`. Headwords
that end and inflect alike are of one *shape*, and only the first of each shape is looked up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from morphfst.acquisition.hypotheses import (
    UNGUESSED,
    Hypotheses,
    Numbers,
    Types,
    Weights,
    WordClass,
    is_guessed,
)
from morphfst.acquisition.priors import blended_priors, stem_model, table_priors
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.weights import mix, text_key
from morphfst.dictionaries.headwords import Headword, Inflection
from morphfst.dictionaries.labels import Labels, features_agree
from morphfst.grammar.acquired import AcquiredEntry
from morphfst.grammar.paradigms import Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.progress import progress
from morphfst.tags import Tag

STEM_LETTERS = 3  # before the ending, which a paradigm's tails and rules may look at
BATCH_FORMS = 40_000  # that are looked up together; this bounds the memory
FORM_GAIN = 3.0  # in log odds, for each given form that an entry yields
MISSING_LOSS = 10.0  # for an entry of which no form is given, where the dictionary gives whole paradigms
WHOLE_PARADIGM = 6  # forms, from which a headword is taken to have been given all of them
LEAST_COVERED = 0.6  # of the given forms, or else of the entry's; a spelling dictionary has more
LEAST_BELIEF = 1e-3  # with which an entry is kept for the text to judge
STRAY_BELIEF = 0.05  # in a bare word of a dictionary that gives forms; it is often an irregular form
TEACHERS = 30_000  # headwords that teach the stem model; more only take longer


class Spelled(NamedTuple):
    """A headword as the grammar spells it."""

    lemma: str  # in lower case
    is_name: bool
    tag: Tag
    headword: Headword


class Fits(NamedTuple):
    entries: list[AcquiredEntry]  # with no weight yet
    unfit: list[Headword]
    unspelt: list[Headword]  # phrases, acronyms, and words in other letters


class Candidates(NamedTuple):
    """Columns, with a row for each class that a word or a shape may have."""

    owners: Numbers
    classes: Numbers
    scores: Weights  # log likelihoods
    by_tables: Weights

    def take(self, rows: np.ndarray) -> "Candidates":
        return Candidates(self.owners[rows], self.classes[rows], self.scores[rows], self.by_tables[rows])


class Fitter:
    """`compiled` has the part UNGUESSED beside the guesser."""

    def __init__(self, grammar: Grammar, compiled: CompiledGrammar) -> None:
        self.grammar = grammar
        self.compiled = compiled
        self.spelling = grammar.alphabet.spelling
        self.classes: dict[WordClass, int] = {}

    def fit(self, headwords: Sequence[Headword], labels: Labels) -> Fits:
        """Each entry has the belief in it as `listed`. Lemmas that a person has listed get none."""
        words, unspelt = self._words(headwords, labels)
        found = self._candidates(words)
        beliefs = self._beliefs(words, found)
        found, beliefs = found.take(beliefs > LEAST_BELIEF), beliefs[beliefs > LEAST_BELIEF]
        is_form, support = self._forms_of_others(words, found, beliefs)
        beliefs = _shared_out(found.owners, np.log(beliefs) + FORM_GAIN * support)
        is_bare = np.array([not (w.headword.inflections or w.headword.label) for w in words], bool)
        if 2 * is_bare.sum() < len(words):
            beliefs[is_bare[found.owners]] *= STRAY_BELIEF
        kept = (beliefs > LEAST_BELIEF) & ~is_form[found.owners]
        is_unfit = ~is_form & (np.bincount(found.owners, minlength=len(words)) == 0)
        unfit = [words[number].headword for number in np.flatnonzero(is_unfit).tolist()]
        entries = self._entries(words, found.take(kept), beliefs[kept])
        return Fits([*entries, *self._glossed(headwords, labels)], unfit, unspelt)

    def _glossed(self, headwords: Iterable[Headword], labels: Labels) -> Iterator[AcquiredEntry]:
        """The rows of lexicon.tsv that have no gloss, with the dictionary's."""
        key = self.spelling.key
        glosses = {
            (key(w.lemma), tag.upos): w.gloss for w in headwords if w.gloss and (tag := labels[w.label])
        }
        for entry in self.grammar.entries:
            lemma = key(entry.lemma)
            gloss = glosses.get((lemma, entry.paradigm.tag["POS"])) or glosses.get((lemma, ""))
            if gloss and not entry.row.get("gloss"):
                yield AcquiredEntry(lemma, entry.paradigm, entry.marks, 0.0, {}, 0.0, gloss)

    def _words(self, headwords: Sequence[Headword], labels: Labels) -> tuple[list[Spelled], list[Headword]]:
        grammar, spelling, letters = self.grammar, self.spelling, frozenset(self.spelling.letters)
        listed: dict[str, set[str]] = defaultdict(set)
        for entry in grammar.entries:
            listed[spelling.key(entry.lemma)].add(entry.features.get("POS", entry.paradigm.tag["POS"]))
        for word in grammar.words:
            listed[spelling.key(word.lemma)].add(word.tag.upos)
        with_capitals = {"", *(p.tag["POS"] for p in grammar.word_paradigms if p.capital)}
        # Many dictionaries label a name as a noun, and some give every headword a capital.
        names_nouns = "NOUN" not in with_capitals and any(word.lemma.islower() for word in headwords)
        words, unspelt = [], []
        for headword in headwords:
            if (tag := labels[headword.label]) is None:
                continue
            written, lemma = headword.lemma, spelling.key(headword.lemma)
            has_capital = written[:1].isupper()
            if has_capital and tag.upos == "NOUN" and names_nouns:
                tag = tag._replace(upos="PROPN")
            is_name = tag.upos in with_capitals and (has_capital or tag.upos == "PROPN")
            if (own := listed.get(lemma)) and (tag.upos in own if tag.upos else ("PROPN" in own) == is_name):
                continue
            if letters.issuperset(lemma) and len(lemma) <= MAX_WORD_LENGTH and not written[1:].isupper():
                words.append(Spelled(lemma, is_name, tag, headword))
            else:
                unspelt.append(headword)
        return words, unspelt

    def _candidates(self, words: Sequence[Spelled]) -> Candidates:
        """Those of each word are those of its shape."""
        numbers: dict[object, int] = {}
        reaches: dict[int, int] = {}
        examples: list[Spelled] = []
        shapes = []
        for word in words:
            inflections = word.headword.inflections
            if id(inflections) not in reaches:  # readers share them between the words that inflect alike
                cut = max((inflection.cut for inflection in inflections), default=MAX_WORD_LENGTH)
                reaches[id(inflections)] = cut + STEM_LETTERS
            shape = id(inflections), word.lemma[-reaches[id(inflections)] :], word.is_name, word.tag
            shapes.append(numbers.setdefault(shape, len(examples)))
            if shapes[-1] == len(examples):
                examples.append(word)
        parts = [self._batch_candidates(*batch) for batch in self._batches(examples)]
        found = Candidates(*map(np.concatenate, zip(*parts, strict=True)))
        starts = np.searchsorted(found.owners, np.arange(len(examples) + 1))
        sizes = np.diff(starts)[shapes]
        rows = np.arange(sizes.sum()) + np.repeat(starts[shapes] - (np.cumsum(sizes) - sizes), sizes)
        return found.take(rows)._replace(owners=np.repeat(np.arange(len(words)), sizes))

    def _batches(self, words: Sequence[Spelled]) -> Iterator[tuple[int, Sequence[Spelled]]]:
        """Each with the number of its first word. There is always one."""
        first = size = 0
        for number, word in enumerate(progress(words, "Fitting", "headwords")):
            if size >= BATCH_FORMS:
                yield first, words[first:number]
                first, size = number, 0
            size += 1 + len(word.headword.inflections)
        yield first, words[first:]

    def _forms(self, word: Spelled) -> dict[str, list[Tag]]:
        """The lemma first. Forms with a prefix count only if there are no others, as most are new words."""
        written, inflections = word.headword.lemma, word.headword.inflections
        forms: dict[str, list[Tag]] = {word.lemma: []}
        for inflection in [each for each in inflections if not each.prefix] or inflections:
            form = self.spelling.key(inflection.of(written))
            if " " not in form and 0 < len(form) <= MAX_WORD_LENGTH:
                forms.setdefault(form, []).extend(filter(None, [inflection.tag]))
        return forms

    def _look_up(
        self, forms: Sequence[Iterable[str]], words: Sequence[Spelled], lemmas: Iterable[str]
    ) -> tuple[Hypotheses, Numbers]:
        """The entries with these lemmas that yield each word's forms, and the word of each pair."""
        owners = np.array([number for number, own in enumerate(forms) for _ in own], np.int64)
        is_name = np.array([word.is_name for word in words], bool)[owners]
        types = Types([form for own in forms for form in own], is_name, np.ones(len(owners)))
        hypotheses = Hypotheses(
            self.grammar, self.compiled, "guesser", types, dict.fromkeys(("guesser", UNGUESSED), set(lemmas))
        )
        return hypotheses, owners[hypotheses.pair_types]

    def _batch_candidates(self, first: int, words: Sequence[Spelled]) -> Candidates:
        forms = list(map(self._forms, words))
        hypotheses, pair_owners = self._look_up(forms, words, (word.lemma for word in words))
        keys, rows = np.unique(
            pair_owners * hypotheses.entry_count + hypotheses.pair_entries, return_inverse=True
        )
        owners, entries = np.divmod(keys, max(hypotheses.entry_count, 1))
        given = np.array(list(map(len, forms)), np.int64)[owners]
        yielded = np.bincount(rows, minlength=len(keys))
        agreeing = np.bincount(
            rows, self._agreement(hypotheses, [tags for own in forms for tags in own.values()]), len(keys)
        )
        missing = 1 - np.minimum(np.bincount(rows, hypotheses.pair_shares, len(keys)), 1)
        scores = FORM_GAIN * (yielded + agreeing) / 2 - MISSING_LOSS * missing * (given >= WHOLE_PARADIGM)

        classes = hypotheses.entry_classes[entries]
        fits = [
            lemma == words[owner].lemma and _allows(words[owner].tag, hypotheses.classes[number].paradigm)
            for owner, lemma, number in zip(
                owners.tolist(), hypotheses.lemmas(entries), classes.tolist(), strict=True
            )
        ]
        numbers = np.array(
            [self.classes.setdefault(c, len(self.classes)) for c in hypotheses.classes if c], np.int64
        )
        found = Candidates(first + owners, numbers[classes], scores, hypotheses.entry_weights[entries])
        is_enough = (yielded >= LEAST_COVERED * given) | (yielded >= WHOLE_PARADIGM / 2) & (
            missing < 1 - LEAST_COVERED
        )
        found = found.take(np.array(fits, bool) & is_enough)
        beliefs = _shared_out(found.owners - first, found.scores + np.log(found.by_tables))
        return found.take(beliefs > LEAST_BELIEF / 10)

    def _agreement(self, hypotheses: Hypotheses, given: Sequence[list[Tag]]) -> Weights:
        """For each pair, the share of the form's given tags that the entry gives it too."""
        shares = np.ones(len(hypotheses.pair_types))
        if any(given):
            own, tags = hypotheses.pair_tags(), hypotheses.compiled.tags
            starts, columns = own.indptr.tolist(), own.indices.tolist()
            for pair, number in enumerate(hypotheses.pair_types.tolist()):
                if wanted := given[number]:
                    offered = [tags[column] for column in columns[starts[pair] : starts[pair + 1]]]
                    shares[pair] = sum(
                        any(features_agree(tag, other) for other in offered) for tag in wanted
                    ) / len(wanted)
        return shares

    def _beliefs(self, words: Sequence[Spelled], found: Candidates) -> Weights:
        """How each class's lemmas end is learnt from lexicon.tsv and the headwords that leave no doubt."""
        lemmas = [words[owner].lemma for owner in found.owners.tolist()]
        lengths = np.array(list(map(len, lemmas)), np.int64)
        by_tables = table_priors(self.grammar, found.by_tables, lengths)
        beliefs = _shared_out(found.owners, found.scores + np.log(by_tables))
        # A choice that only the tables' priors made would teach the model nothing but those.
        sure = np.flatnonzero((beliefs > 0.5) & (_shared_out(found.owners, found.scores) > 0.3))
        sure, classes = sure[:: len(sure) // TEACHERS + 1], list(self.classes)
        teachers = ((classes[found.classes[row]], lemmas[row], float(beliefs[row])) for row in sure.tolist())
        model = stem_model(self.grammar, classes, teachers)
        keys = np.array([word_class.key for word_class in classes], np.uint64)[found.classes]
        letters, ends = np.frombuffer("".join(lemmas).encode("utf-32-le"), np.int32), np.cumsum(lengths)
        priors = blended_priors(model, keys, letters, ends - lengths, ends, by_tables)
        # The few lemmas of an irregular paradigm would make it look open to all that end as they do.
        is_regular = np.array([is_guessed(each.paradigm, each.marks) for each in classes], bool)[
            found.classes
        ]
        return _shared_out(
            found.owners, found.scores + np.log(np.where(is_regular, priors, np.minimum(priors, by_tables)))
        )

    def _forms_of_others(
        self, words: Sequence[Spelled], found: Candidates, beliefs: Weights
    ) -> tuple[np.ndarray, Weights]:
        """Which words are only forms of other entries, and how many of them each candidate yields.

        A spelling dictionary lists a participle as if it were an adjective, and it speaks for its verb.
        """
        classes, is_form, support = list(self.classes), np.zeros(len(words), bool), np.zeros(len(beliefs))
        rows = [row for row, owner in enumerate(found.owners.tolist()) if words[owner].headword.inflections]
        lemmas = [words[owner].lemma for owner in found.owners[rows].tolist()]
        row_of = {
            mix(text_key(lemma), classes[number].key): row
            for lemma, number, row in zip(lemmas, found.classes[rows].tolist(), rows, strict=True)
        }
        suspects = [number for number, word in enumerate(words) if not word.headword.label] if rows else []
        own = [words[number] for number in suspects]
        # Its first, middle and last form show whether a headword is wholly within another's paradigm.
        forms = [
            {word.lemma, *(self.spelling.key(each.of(word.headword.lemma)) for each in _samples(word))}
            for word in own
        ]
        hypotheses, pair_owners = self._look_up(list(map(sorted, forms)), own, lemmas)
        entry_rows = np.array([row_of.get(key, -1) for key in hypotheses.entry_keys.tolist()], np.int64)
        pair_rows = entry_rows[hypotheses.pair_entries]
        keys, counts = np.unique((pair_owners * len(beliefs) + pair_rows)[pair_rows >= 0], return_counts=True)
        owners, yielders = np.divmod(keys, max(len(beliefs), 1))
        for owner, row, count in zip(owners.tolist(), yielders.tolist(), counts.tolist(), strict=True):
            if count == len(forms[owner]) and words[found.owners[row]].lemma != own[owner].lemma:
                support[row] += 1
                is_form[suspects[owner]] |= beliefs[row] > 0.1
        return is_form, support

    def _entries(self, words: Sequence[Spelled], found: Candidates, beliefs: Weights) -> list[AcquiredEntry]:
        classes = list(self.classes)
        entries: dict[tuple[str, int], AcquiredEntry] = {}
        for owner, number, belief in zip(
            found.owners.tolist(), found.classes.tolist(), beliefs.tolist(), strict=True
        ):
            word, (paradigm, marks, _) = words[owner], classes[number]
            earlier = entries.get((word.lemma, number))
            if earlier is None or earlier.listed < belief or not earlier.gloss and word.headword.gloss:
                gloss = word.headword.gloss or (earlier.gloss if earlier else "")
                entries[word.lemma, number] = AcquiredEntry(
                    word.lemma, paradigm, marks, 0.0, {}, belief, gloss
                )
        return list(entries.values())


def _samples(word: Spelled) -> Sequence[Inflection]:
    inflections = [each for each in word.headword.inflections if not each.prefix]
    return inflections and [inflections[len(inflections) // 2], inflections[-1]]


def _shared_out(owners: Numbers, scores: Weights) -> Weights:
    """Log odds as shares of their owners."""
    best = np.full(owners.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, owners, scores)
    odds = np.exp(scores - best[owners])
    return np.asarray(odds / np.bincount(owners, odds)[owners])


@lru_cache(maxsize=1 << 14)
def _allows(label: Tag, paradigm: Paradigm) -> bool:
    features = {
        name: value.strip("()")
        for name, value in paradigm.tag.items()
        if name not in paradigm.inflected_features
    }
    return label.upos in ("", paradigm.tag["POS"]) and features_agree(label, Tag.of("", features))
