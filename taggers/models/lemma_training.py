"""Learns lemmas from a treebank: those of seen words, and edits by tag and suffix for the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from os.path import commonprefix

from morphfst.tags import Tag
from morphfst.text import case
from morphfst.text.spelling import plain
from taggers.decoding.lemmas import MAX_SUFFIX, Edit, Lemmas, Lower, rule_keys
from taggers.decoding.texts import joined

MAX_PREFIX = 5
RARE = 10  # unseen words are like those seen no more often than this


def edit_between(form: str, lemma: str, lower: Lower = case.lower) -> Edit:
    """The edit that keeps the most of the form."""
    lowered = lower(form)
    cuts = range(min(MAX_PREFIX, len(form) - 1) + 1)
    cut = max(cuts, key=lambda cut: len(commonprefix([lowered[cut:], lower(lemma)])))
    shared = len(commonprefix([lowered[cut:], lower(lemma)]))
    return Edit(lemma == lower(lemma), lowered[:cut], lowered[cut + shared :], lower(lemma)[shared:])


def train_lemmas(words: Iterable[tuple[str, Tag, str]], lower: Lower = case.lower) -> Lemmas:
    """From the form, tag and lemma of each token."""
    counts = Counter((plain(form), tag.printed, plain(lemma)) for form, tag, lemma in words if form)
    general: defaultdict[str, Counter[str]] = defaultdict(Counter)
    special: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    votes: defaultdict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
    for (form, tag, lemma), count in counts.items():
        key = f"{lower(form) if lemma == lower(lemma) else form}\t{tag.upos}"
        general[key][lemma] += count
        special[key, tag.feats][lemma] += count
        if count <= RARE:
            edit, ending = edit_between(form, lemma, lower), lower(form[-MAX_SUFFIX:])
            for tag_key in rule_keys(tag):
                for start in range(len(ending) - len(edit.suffix) + 1):
                    votes[tag_key, ending[start:]][edit] += 1
    seen = {key: lemmas.most_common(1)[0][0] for key, lemmas in general.items()}
    for (key, feats), lemmas in special.items():
        if lemmas[seen[key]] < max(lemmas.values()):
            seen[f"{key} {feats}"] = lemmas.most_common(1)[0][0]
    winners = {key: edits.most_common(1)[0][0] for key, edits in votes.items()}
    numbers: dict[Edit, int] = {}
    rules: dict[str, dict[str, int]] = {}
    for (key, suffix), edit in winners.items():
        if not suffix or winners.get((key, suffix[1:])) != edit:
            rules.setdefault(key, {})[suffix] = numbers.setdefault(edit, len(numbers))
    stored = {"seen": joined(seen), "seen_lemmas": joined(seen.values())}
    return Lemmas(stored | {"edits": list(numbers), "rules": rules})
