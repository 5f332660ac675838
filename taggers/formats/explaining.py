"""Why a sentence is tagged as it is: each word's readings, alone, after the rules, and in context."""

import math
from collections import defaultdict
from collections.abc import Iterator

from morphfst.context.matcher import Firing
from morphfst.tags import Tag, split_features
from morphfst.tokenizer import Tokenizer
from morphfst.workbench.layout import Section, Value
from taggers.decoding.annotator import Annotator
from taggers.decoding.session import Session
from taggers.model import Model

HEADER = ("", "lemma", "tag", "alone", "with rules", "in context", "rules")
LEAST_SHOWN = 0.0005  # of a reading that no rule touches


def explain(model: Model, text: str) -> Iterator[Section]:
    """A table for each word of the text."""
    session = Session(model)
    annotator = Annotator(session)
    for batch in Tokenizer(model.analyzer).batches([text]):
        annotator.open(batch)
        for sentence in range(len(batch.sentences) - 1):
            firings = lay_out(session, sentence)
            trellis = session.trellis
            ruled = [trellis.scores[each] for each in range(trellis.starts[trellis.size])]
            session.search(True)
            for token, word in enumerate(annotator.words(sentence)):
                spelling = session.vocabulary.form(session.trellis.words[token])
                notes = [f"read as {spelling}"] * (spelling != word.form) + ["guessed"] * word.guessed
                rows = _rows(session, token, ruled, [each for each in firings if each.token == token])
                yield Section(f"{word.form} ({', '.join(notes)})" if notes else word.form, HEADER, rows)


def lay_out(session: Session, sentence: int) -> list[Firing]:
    """Lays out a sentence of the session's passage, and says which rules applied to it."""
    firings: list[Firing] = []
    if session.matcher is not None:
        session.matcher.firings = firings
    session.lay_out(sentence)
    return firings


def _rows(session: Session, token: int, ruled: list[float], firings: list[Firing]) -> list[list[Value]]:
    """`ruled` has the scores that the trellis had before the context model added to them."""
    trellis, vocabulary, word = session.trellis, session.vocabulary, session.trellis.words[token]
    candidates = range(trellis.starts[token], trellis.starts[token + 1])
    total = sum(math.exp(ruled[candidate]) for candidate in candidates)
    effects = defaultdict(list)
    for rule, _, gains in firings:
        for reading, gain in enumerate(gains, vocabulary.starts[word]):
            if gain and session.rules is not None:
                odds = f"{math.exp(abs(gain)):,.1f}".removesuffix(".0")
                effects[reading].append(f"{session.rules.rules[rule].name} {'×' if gain > 0 else '÷'}{odds}")
    # Readings that never reached the trellis come last: rare ones, and the lemmas that lost.
    laid_out = [(trellis.readings[each], trellis.tags[each], each) for each in candidates]
    others = set(range(vocabulary.starts[word], vocabulary.starts[word + 1])) - {each[0] for each in laid_out}
    laid_out.sort(key=lambda each: (each[2] != trellis.chosen[token], -trellis.posteriors[each[2]]))
    rows: list[list[Value]] = []
    for reading, tag, candidate in laid_out + [(each, vocabulary.tags[each], -1) for each in sorted(others)]:
        alone = math.exp(vocabulary.scores[reading]) if reading >= 0 else 1 / len(candidates)
        later = [math.exp(ruled[candidate]) / total, trellis.posteriors[candidate]] if candidate >= 0 else []
        if reading >= 0 or later[1] >= LEAST_SHOWN:
            mark = ">" if candidate == trellis.chosen[token] else ""
            shares = [f"{share:.3f}" for share in (alone, *later)] + ["", ""]
            lemma = vocabulary.lemma(word, reading, tag)
            rows.append([mark, lemma, _written(session.tags[tag]), *shares[:3], ", ".join(effects[reading])])
    return rows


def _written(tag: Tag) -> str:
    """As a grammar's tables write it."""
    hidden = [f"({name}={value})" for name, value in split_features(tag.hidden).items()]
    return " ".join([str(tag).replace("|", " "), *hidden])
