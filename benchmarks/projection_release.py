"""Carries a treebank back to the conventions of an older release, as the sentences in both show them.

The paper's English tagger learnt from the training set of UD 1.2, which the data folder has only in UD 2.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, TreebankWord

LEAST_CASES = 2  # one case may be a corrected mistake, and no convention


def in_old_conventions(sentences: Sentences, new: Sentences, old: Sentences) -> Sentences:
    """`sentences` are annotated as `new` is. A word whose tag `new` never shows is left untagged."""
    by_forms = {_forms(words): words for words in old}
    cases: dict[Hashable, Counter[Tag | None]] = defaultdict(Counter)
    for words in new:
        for word, descriptions in zip(by_forms.get(_forms(words), ()), _described(words), strict=False):
            for description in descriptions:
                cases[description][word.tag] += 1

    def old_tag(descriptions: Sequence[Hashable]) -> Tag | None:
        known = [cases[description] for description in descriptions if description in cases]
        trusted = [tags for tags in known if tags.total() >= LEAST_CASES] or known
        return trusted[0].most_common(1)[0][0] if trusted else None

    return [
        [
            TreebankWord(word.form, None, old_tag(each))
            for word, each in zip(words, _described(words), strict=True)
        ]
        for words in sentences
    ]


def _forms(words: Sequence[TreebankWord]) -> tuple[str, ...]:
    return tuple(word.form for word in words)


def _described(words: Sequence[TreebankWord]) -> Iterator[list[Hashable]]:
    """For each word, what may decide its old tag, from the most telling to the least."""
    helped = {at + word.head for at, word in enumerate(words) if word.relation.startswith("aux")}
    for at, word in enumerate(words):
        form, use = word.form.lower(), (word.relation, at in helped)
        yield [(word.tag, form, use), (word.tag, form), (word.tag, use), word.tag]
