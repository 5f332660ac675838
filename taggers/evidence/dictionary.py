"""A dictionary of forms. Each counts as a few annotated tokens of its word."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from morphfst import Analyzer, MorphError
from morphfst.dictionaries.forms import look_up, read_entries, tag_weights
from morphfst.tags import Tag
from morphfst.text.conllu import Word
from morphfst.text.letters import is_plain_word
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.evidence.words import agreeing, counted, is_listed
from taggers.lattice import Text

TOKENS = 6.0  # that a form counts as: more than a guess, and less than an entry of the grammar's lexicon
COMMONEST = 30  # words, which in any language are nearly all function words


class DictionaryForms(Evidence):
    reads = ("dictionaries",)

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.entries = [
            entry for path in job.inputs.dictionaries for entry in read_entries(path, job.inputs.encoding)
        ]
        self.dictionary = tag_weights(self.entries)
        job.used.update(job.inputs.dictionaries)

    def add_to(self, draft: Draft) -> Draft:
        analyzer = self.job.analyzer
        if not (analyzer or draft.annotated or self.job.inputs.bitexts or self.job.inputs.encoder):
            self._require_function_words(draft.text)
        weights = {form: _weights(analyzer, form, tags) for form, tags in self.dictionary.items()}
        listed = [Word(entry.form, entry.lemma, entry.tag) for entry in self.entries]
        return replace(draft, counts=[*draft.counts, counted(weights, TOKENS)], listed=listed)

    def _require_function_words(self, text: Text) -> None:
        """No ending tells what they are, and a tagger that takes them for nouns is wrong on most words."""
        if not text.words:
            raise MorphError("a dictionary needs some text to learn contexts from; give --raw or --bitext")
        counts = text.word_counts()
        ranked = (text.words[number] for number in np.argsort(-counts, kind="stable").tolist())
        commonest = [word for word in ranked if is_plain_word(word)][:COMMONEST]
        missing = [word for word in commonest if not look_up(self.dictionary, word)]
        if 2 * len(missing) > len(commonest):
            raise MorphError(
                f"the dictionary lacks most of the text's commonest words: {', '.join(missing)}. List the "
                "function words in a further --dictionary, or give -g, --bitext or --encoder"
            )


def _weights(analyzer: Analyzer | None, form: str, tags: Mapping[Tag, float]) -> dict[Tag, float]:
    """A dictionary's tag stands for itself where no reading agrees and the grammar does not list the word."""
    return agreeing(analyzer, form, tags, keeps_others=not (analyzer and is_listed(analyzer, form)))
