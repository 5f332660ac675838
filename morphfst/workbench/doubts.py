"""The unlisted entries that are most worth checking: those on which most tokens may be wrong.

An entry is in doubt as far as rivals share its forms, or it lacks forms that so frequent a word should have.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from morphfst.grammar.affixes import Affix
from morphfst.workbench.bench import UNLISTED_SOURCES, Lexeme, Workbench
from morphfst.workbench.layout import affix_name, listing

EXPECTED_TOKENS = 3  # a form that should have come this often is missed
LEAST_DOUBT = 0.05


class Doubt(NamedTuple):
    at_stake: float  # tokens
    tokens: int
    lemma: str
    paradigm: str
    marks: str
    doubt: str
    forms: str


@dataclass
class Attestation:
    """What a text shows of one entry."""

    won: Counter[str] = field(default_factory=Counter)  # the forms for which it is the likeliest entry
    affixes: set[Affix] = field(default_factory=set)
    rivals: dict[Lexeme, float] = field(default_factory=lambda: defaultdict(float))  # with their tokens

    def missed(self, lexeme: Lexeme) -> dict[Affix, float]:
        """The tokens expected of each form that never occurs."""
        tokens = self.won.total()
        return {
            affix: share * tokens
            for affix, share in lexeme.paradigm.form_shares.items()
            if affix not in self.affixes and share * tokens >= EXPECTED_TOKENS
        }

    @property
    def forms(self) -> str:
        return listing((f"{form} {count}" for form, count in self.won.most_common()), 3)


def attestations(bench: Workbench, counts: Mapping[str, int]) -> dict[Lexeme, Attestation]:
    """Of the acquired and guessed entries that win any of these words."""
    found: dict[Lexeme, Attestation] = defaultdict(Attestation)
    for word, count in counts.items():
        shares: dict[Lexeme, float] = defaultdict(float)
        for analysis in bench.analyzer.analyze(word):
            origin = bench.compiled.origin(analysis.reading)
            if origin and analysis.source in UNLISTED_SOURCES:
                lexeme = bench.lexeme_of(analysis.entry_lemma, origin)
                shares[lexeme] += analysis.probability
                found[lexeme].affixes.add(bench.cell(origin).affix)
        if not shares:
            continue
        winner = max(shares, key=shares.__getitem__)
        found[winner].won[word] = count
        for rival, share in shares.items():
            if (rival.lemma, rival.paradigm) != (winner.lemma, winner.paradigm):
                found[winner].rivals[rival] += count * share
    return {lexeme: seen for lexeme, seen in found.items() if seen.won}


def find_doubts(bench: Workbench, counts: Mapping[str, int]) -> list[Doubt]:
    """The doubtful entries, those with the most tokens at stake first."""
    doubts = (doubt_about(bench, lexeme, seen) for lexeme, seen in attestations(bench, counts).items())
    return sorted(filter(None, doubts), key=lambda doubt: -doubt.at_stake)


def doubt_about(bench: Workbench, lexeme: Lexeme, seen: Attestation) -> Doubt | None:
    """None, unless rivals claim the entry's tokens or the text lacks its forms."""
    tokens, missed = seen.won.total(), seen.missed(lexeme)
    contested, lacking = sum(seen.rivals.values()), sum(missed.values())
    if max(contested, lacking) < LEAST_DOUBT * tokens:
        return None
    if contested >= lacking:
        reason = f"or {max(seen.rivals, key=seen.rivals.__getitem__)}"
    else:
        commonest = sorted(missed, key=lambda affix: -missed[affix])
        reason = "never " + listing((affix_name(affix, bench.grammar.alphabet) for affix in commonest), 3)
    at_stake = round(max(contested, lacking), 2)
    marks = " ".join(lexeme.marks)
    return Doubt(at_stake, tokens, lexeme.lemma, lexeme.paradigm.name, marks, reason, seen.forms)
