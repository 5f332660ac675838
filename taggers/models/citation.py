"""Lemmas with no grammar: a word's lemma is the word of the text that is most like its dictionary form.

The source treebanks show which tag a dictionary form has, such as the nominative singular. If many stems
stand both with `-os` as a genitive and with `-a` under that tag, `knygos` is a form of `knyga`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, TreebankWord
from morphfst.text.letters import is_word
from taggers.lattice import Lattice
from taggers.matrices import grouping

LONGEST_ENDING, LONGEST_LEMMA_ENDING, SHORTEST_STEM = 6, 4, 2
LEAST_STEMS = 3  # that must show a change of ending
ATTESTED_GAIN = 5.0  # of a lemma that the text has, over one that only the ending suggests
CONTEXT = 2  # letters before an ending, by which the change of an unattested lemma is chosen

Change = tuple[str, str]  # an ending, and that of the lemma


def citation_forms(tagged: Lattice, treebanks: Iterable[Sentences]) -> list[TreebankWord]:
    """Each word of the text, with its commonest tag and the likeliest lemma."""
    cited = _cited_tags(chain.from_iterable(chain(*sentences) for sentences in treebanks))
    text = tagged.text
    counts = grouping(text.tokens, len(text.words)) @ tagged.token_weights()
    rows = zip(text.words, counts.argmax(axis=1).tolist(), counts.sum(axis=1).tolist(), strict=True)
    words = [
        TreebankWord(form, None, tagged.tags[tag]) for form, tag, count in rows if count and is_word(form)
    ]
    by_upos: dict[str, dict[str, Tag]] = defaultdict(dict)
    for form, _, tag, *_ in words:
        assert tag
        by_upos[tag.upos].setdefault(form if tag.upos == "PROPN" else form.lower(), tag)
    return [word for tags in by_upos.values() for word in _lemmatized(tags, cited)]


def _cited_tags(words: Iterable[TreebankWord]) -> set[tuple[str | None, ...]]:
    """The core tags with which a word is mostly its own lemma."""
    leanings: Counter[tuple[str | None, ...]] = Counter()
    for form, lemma, tag in {(word.form.lower(), word.lemma, word.tag) for word in words}:
        if lemma and tag:
            leanings[tag.core] += 1 if form == lemma.lower() else -2
    return set(+leanings)


def _lemmatized(tags: dict[str, Tag], cited: set[tuple[str | None, ...]]) -> Iterator[TreebankWord]:
    """Of the words of one part of speech."""
    lemmas = {form for form, tag in tags.items() if tag.core in cited}
    endings: dict[str, list[str]] = defaultdict(list)
    for lemma in sorted(lemmas):
        for stem, ending in _cuts(lemma, LONGEST_LEMMA_ENDING):
            endings[stem].append(ending)
    options = {form: list(_changes(form, endings)) for form in tags if form not in lemmas}
    support = Counter(chain(*options.values()))
    chosen: dict[str, Counter[Change]] = defaultdict(Counter)  # by the end of the word
    for form, changes in options.items():
        if changes and support[best := max(changes, key=support.__getitem__)] >= LEAST_STEMS:
            for size in range(len(best[0]), len(best[0]) + CONTEXT + 1):
                chosen[form[-size:] if size else ""][best] += 1
    for form, tag in tags.items():
        yield TreebankWord(form, form if form in lemmas else _lemma(form, options[form], chosen), tag)


def _lemma(form: str, attested: Sequence[Change], chosen: dict[str, Counter[Change]]) -> str:
    """By the changes of the words that share its longest ending."""
    scores: Counter[Change] = Counter()
    for size in range(1, len(form) - SHORTEST_STEM + 1):
        if (changes := chosen.get(form[-size:])) and changes.total() >= LEAST_STEMS:
            scores = changes
    if not scores:
        return form
    ending, new = max(
        scores, key=lambda change: scores[change] * (ATTESTED_GAIN if change in attested else 1)
    )
    return form.removesuffix(ending) + new


def _changes(form: str, endings: dict[str, list[str]]) -> Iterator[Change]:
    for stem, ending in _cuts(form, LONGEST_ENDING):
        yield from ((ending, new) for new in endings.get(stem, ()) if ending[:1] != new[:1])


def _cuts(word: str, longest: int) -> Iterator[tuple[str, str]]:
    return ((word[:cut], word[cut:]) for cut in range(max(len(word) - longest, SHORTEST_STEM), len(word) + 1))
