"""What to fix next, from raw text alone: one list of questions, ranked by the tokens at stake.

`confirming.py` takes the answers into the grammar.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from os.path import commonprefix
from typing import NamedTuple

from morphfst.grammar.words import WEIGHT_UNIT
from morphfst.workbench.bench import UNLISTED_SOURCES, Lexeme, Workbench
from morphfst.workbench.confirming import MARK
from morphfst.workbench.coverage import is_own_word
from morphfst.workbench.doubts import Attestation, attestations, doubt_about
from morphfst.workbench.endings import LEAST_STEM, find_gaps
from morphfst.workbench.layout import Value, listing

# The share of an entry's tokens that is wrong, as comparing small Slavic lexicons with large ones showed.
USUAL_DOUBT = 0.02  # however well it is attested
LONE_FORM_DOUBT = 0.5  # with one form; it falls with the square of their number
MISSED_DOUBT = 0.3  # for each token expected of a form that never occurs
KINDRED_DOUBT = 0.1  # for each token claimed by a rival with the same part of speech and gender

FUNCTION_WORD_WEIGHT = 3.0  # in 10,000 words: few other words have so frequent a form and no relatives
UNINFLECTED = 0.9  # the share of its entry's tokens that such a form has
LEAST_TOKENS = 3  # of such a form, in a short text
LEAST_FORMS = 3  # that vouch for a stem


class Question(NamedTuple):
    """A row of the list. It proposes a row for lexicon.tsv or words.tsv, unless it is about an ending."""

    at_stake: float
    kind: str
    note: str
    lemma: str = ""
    paradigm: str = ""
    marks: str = ""
    form: str = ""
    weight: Value = ""

    def cells(self) -> list[Value]:
        cells = self._asdict() | {"at stake": round(self.at_stake, 1)}
        return [cells.get(column, "") for column in HEADER]


HEADER = [
    *("lemma", "paradigm", "marks", MARK, "form", "tag", "at stake", "kind", "note"),
    *("features", "exceptions", "weight", "gloss"),
]


def review_table(bench: Workbench, counts: Counter[str], top: int) -> list[list[Value]]:
    """With a header. `counts` are the tokens of a raw text."""
    ranked = sorted(questions(bench, counts), key=lambda question: (-question.at_stake, question.note))
    return [list(HEADER), *(question.cells() for question in ranked[:top])]


def questions(bench: Workbench, counts: Counter[str]) -> Iterator[Question]:
    """The rows of the review list, from the counts of a text's words."""
    total = counts.total()
    frequent = max(FUNCTION_WORD_WEIGHT * total / WEIGHT_UNIT, LEAST_TOKENS)
    listed: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    unlisted, unfit = Counter[str](), Counter[str]()
    for word, count in counts.items():
        if is_own_word(bench, word):
            best = bench.analyzer.analyze(word)[0]
            if best.source in UNLISTED_SOURCES:
                unlisted[word] = count
            elif best.source == "none":
                unfit[word] = count
            elif origin := bench.compiled.origin(best.reading):
                listed[best.entry_lemma, origin.paradigm][word] = count

    def word_question(word: str, stake: float, note: str) -> Question:
        weight = float(f"{counts[word] * WEIGHT_UNIT / total:.2g}")
        return Question(stake, "word", f"{note}; seen {word} {counts[word]}", form=word, weight=weight)

    entries = attestations(bench, unlisted)
    for lexeme, seen in entries.items():
        word, count = seen.won.most_common(1)[0]
        is_alone = count >= UNINFLECTED * seen.won.total() and len(lexeme.paradigm.form_shares) > 1
        if is_alone and count >= frequent and word.islower():
            yield word_question(word, count, f"frequent, and does not inflect; now taken for {lexeme}")
        else:
            yield _entry_question(bench, lexeme, seen)
    yield from (word_question(word, count, "no paradigm fits") for word, count in unfit.items())
    unlisted_forms = {(lexeme.lemma, lexeme.paradigm.name): seen.won for lexeme, seen in entries.items()}
    yield from _ending_questions(listed, unlisted_forms, unfit)


def _entry_question(bench: Workbench, lexeme: Lexeme, seen: Attestation) -> Question:
    def kind(other: Lexeme) -> tuple[str | None, ...]:
        return other.paradigm.tag.get("POS"), other.paradigm.tag.get("Gender")

    stake = seen.won.total() * (USUAL_DOUBT + LONE_FORM_DOUBT / len(seen.won) ** 2)
    stake += MISSED_DOUBT * sum(seen.missed(lexeme).values())
    for rival, tokens in seen.rivals.items():
        stake += tokens * (KINDRED_DOUBT if kind(rival) == kind(lexeme) else 1.0)
    doubt = doubt_about(bench, lexeme, seen)
    note = f"{doubt.doubt}; seen {seen.forms}" if doubt else f"seen {seen.forms}"
    marks = " ".join(lexeme.marks)
    return Question(min(stake, seen.won.total()), "entry", note, lexeme.lemma, lexeme.paradigm.name, marks)


def _ending_questions(
    listed: Mapping[tuple[str, str], Counter[str]],
    unlisted: Mapping[tuple[str, str], Counter[str]],
    unfit: Counter[str],
) -> Iterator[Question]:
    """The first two give the forms of each lemma and paradigm. Names, which show few forms, are left out."""
    stems = {}
    for (_, paradigm), forms in (*unlisted.items(), *listed.items()):
        if len(forms) >= LEAST_FORMS and len(stem := commonprefix(list(forms))) >= LEAST_STEM:
            stems[stem] = paradigm
    lone = (forms for forms in (*unlisted.values(), unfit) if len(forms) == 1 or forms is unfit)
    strays = {word: count for forms in lone for word, count in forms.items() if word.islower()}
    for question, words in find_gaps(stems, strays, unfit):
        examples = listing((f"{word} {count}" for word, count in words.most_common()), 4)
        yield Question(LONE_FORM_DOUBT * words.total(), "ending", f"{question} Seen {examples}")
