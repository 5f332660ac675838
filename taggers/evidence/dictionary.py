"""A dictionary of forms. Each counts as a few annotated tokens of its word."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from morphfst import Analyzer, MorphError
from morphfst.dictionaries.forms import Entry, look_up, tag_weights
from morphfst.dictionaries.labels import labels_of, read_labels
from morphfst.dictionaries.reading import DictionaryFile, open_dictionary
from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord
from morphfst.text.files import display_name
from morphfst.text.letters import is_plain_word
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.evidence.words import agreeing, counted, is_listed
from taggers.lattice import Text

TOKENS = 6.0  # that a form counts as: more than a guess, and less than an entry of the grammar's lexicon
COMMONEST = 30  # words, which in any language are nearly all function words


def dictionaries_of(job: Job) -> list[DictionaryFile]:
    """Read once for all who use them."""
    if DictionaryFile not in job.shared:
        job.shared[DictionaryFile] = [
            open_dictionary(path, job.inputs.encoding) for path in job.inputs.dictionaries
        ]
    return list(job.shared[DictionaryFile])


class DictionaryForms(Evidence):
    reads = ("dictionaries",)

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        labels_path = labels_of(job.inputs.grammar) if job.inputs.grammar else None
        self.entries: list[Entry] = []
        for dictionary in dictionaries_of(job):
            if dictionary.headwords and dictionary.path in job.used:
                continue  # they have become entries of the lexicon
            if entries := dictionary.as_entries(read_labels(labels_path, dictionary.headwords)):
                self.entries += entries
                job.used.add(dictionary.path)
            elif not job.analyzer:
                raise MorphError(
                    f"{display_name(dictionary.path)} gives no parts of speech, so it needs a grammar (-g)"
                )
        self.dictionary = tag_weights(self.entries)

    def add_to(self, draft: Draft) -> Draft:
        analyzer = self.job.analyzer
        if not self.entries:
            return draft
        if not (analyzer or draft.annotated or self.job.inputs.bitexts or self.job.inputs.encoder):
            self._require_function_words(draft.text)
        weights = {form: _weights(analyzer, form, tags) for form, tags in self.dictionary.items()}
        listed = [TreebankWord(entry.form, entry.lemma, entry.tag) for entry in self.entries]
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
