"""Learns lemmas from a treebank: those of seen words, and edits by tag and suffix for the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from os.path import commonprefix
from statistics import fmean

from morphfst.tags import Tag
from morphfst.text import case
from morphfst.text.spelling import plain
from taggers.decoding.lemmas import MAX_SUFFIX, Edit, Lemmas, Lower, rule_keys
from taggers.decoding.texts import joined

MAX_PREFIX = 5
RARE = 10  # unseen words are like those seen no more often than this
LEXICAL_VARIETY = 0.4  # within a lemma, against that between lemmas; inflection has about 1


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


def lexeme_classes(lemmas: Iterable[tuple[str, Tag]]) -> dict[str, str]:
    """For each lemma, what all its forms share, such as a noun's gender: `NOUN Fem`, or several with `|`."""
    tags: defaultdict[tuple[str, str], set[Tag]] = defaultdict(set)
    for lemma, tag in lemmas:
        tags[lemma, tag.upos].add(tag)
    lexical = _lexical_features(tags.values())
    classes: defaultdict[str, set[str]] = defaultdict(set)
    for (lemma, upos), own in tags.items():
        for tag in own:
            classes[lemma].add(
                " ".join([upos, *(v for name, v in tag.features.items() if (upos, name) in lexical)])
            )
    return {lemma: "|".join(sorted(own)) for lemma, own in classes.items()}


def _lexical_features(lexemes: Iterable[set[Tag]]) -> set[tuple[str, str]]:
    """Those of each part of speech that vary between lemmas, and hardly among the tags of one."""
    values: defaultdict[tuple[str, str], list[Counter[str]]] = defaultdict(list)
    for tags in lexemes:
        own: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for tag in tags:
            for name, value in tag.features.items():
                own[tag.upos, name][value] += 1
        for feature, counts in own.items():
            values[feature] += [counts] if counts.total() > 1 else []
    return {
        feature
        for feature, lexeme_counts in values.items()
        if len(lexeme_counts) > 1
        and fmean(map(_variety, lexeme_counts)) < LEXICAL_VARIETY * _variety(sum(lexeme_counts, Counter()))
    }


def _variety(counts: Counter[str]) -> float:
    """How likely two of the values are to differ."""
    total = counts.total()
    return 1 - sum(count * (count - 1) for count in counts.values()) / (total * (total - 1))
