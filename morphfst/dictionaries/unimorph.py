"""UniMorph: its tags (`V;IND;PST;3;SG`) as UD's, and its forms without the marks of stress."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from morphfst.tags import Tag

# What each label means, as `LABEL:UPOS`, `LABEL:Feature=Value`, or several of these joined by `|`.
_MEANINGS = """
N:NOUN PROPN:PROPN ADJ:ADJ PRO:PRON ART:DET|PronType=Art DET:DET V:VERB ADV:ADV AUX:AUX ADP:ADP COMP:SCONJ
CONJ:CCONJ NUM:NUM PART:PART INTJ:INTJ CLF:NOUN NFIN:VerbForm=Inf FIN:VerbForm=Fin
V.PTCP:VERB|VerbForm=Part V.MSDR:VERB|VerbForm=Vnoun V.CVB:VERB|VerbForm=Conv
NOM:Case=Nom ACC:Case=Acc ERG:Case=Erg ABS:Case=Abs DAT:Case=Dat BEN:Case=Ben GEN:Case=Gen PRT:Case=Par
INS:Case=Ins INST:Case=Ins
COM:Case=Com VOC:Case=Voc EQTV:Case=Equ PRIV:Case=Abe TRANS:Case=Tra FRML:Case=Ess TERM:Case=Ter
ESS:Case=Loc LOC:Case=Loc ABL:Case=Abl ALL:Case=All IN+ESS:Case=Ine IN+ABL:Case=Ela IN+ALL:Case=Ill
AT+ESS:Case=Ade AT+ABL:Case=Abl AT+ALL:Case=All ON+ESS:Case=Sup ON+ABL:Case=Del ON+ALL:Case=Sub
SG:Number=Sing PL:Number=Plur DU:Number=Dual TRI:Number=Tri PAUC:Number=Pauc
MASC:Gender=Masc FEM:Gender=Fem NEUT:Gender=Neut MASC+FEM:Gender=Com
ANIM:Animacy=Anim INAN:Animacy=Inan HUM:Animacy=Hum NHUM:Animacy=Nhum
0:Person=0 1:Person=1 2:Person=2 3:Person=3 4:Person=4 INCL:Clusivity=In EXCL:Clusivity=Ex
PRS:Tense=Pres PST:Tense=Past FUT:Tense=Fut HAB:Aspect=Hab ITER:Aspect=Iter
IPFV:Aspect=Imp PFV:Aspect=Perf PRF:Aspect=Perf PROG:Aspect=Prog PROSP:Aspect=Prosp
IND:Mood=Ind SBJV:Mood=Sub IMP:Mood=Imp COND:Mood=Cnd OPT:Mood=Opt POT:Mood=Pot IRR:Mood=Irr ADM:Mood=Adm
OBLIG:Mood=Nec PURP:Mood=Prp QUOT:Mood=Qot
ACT:Voice=Act PASS:Voice=Pass MID:Voice=Mid ANTIP:Voice=Antip CAUS:Voice=Cau RECP:Voice=Rcp REFL:Reflex=Yes
DEF:Definite=Def INDF:Definite=Ind NDEF:Definite=Ind SPEC:Definite=Spec CMPR:Degree=Cmp SPRL:Degree=Sup
POS:Polarity=Pos NEG:Polarity=Neg FORM:Polite=Form INFM:Polite=Infm FH:Evident=Fh NFH:Evident=Nfh
"""
MEANINGS = {
    label: {name or "POS": value for name, _, value in (part.rpartition("=") for part in meaning.split("|"))}
    for label, meaning in (item.split(":") for item in _MEANINGS.split())
}
POSSESSOR = re.compile(r"PSS([123])([SP])")
# The features in brackets after these labels are another word's, and UD writes them in a layer.
LAYERS = {"PSS": "psor", "ACC": "obj", "DAT": "dat", "ERG": "erg", "ABS": "abs"}
INNERMOST = re.compile(r"([^;,()\s]*)\(([^()]*)\)")
MAX_NESTING = 4
LONG_LABEL = 5  # characters, from which two that have changed places cannot make another label
MARKED_LETTER = re.compile(r"([^\u0300-\u036f])([\u0300-\u036f]+)")


@lru_cache(maxsize=1 << 15)
def from_unimorph(labels: str) -> Tag | None:
    """None if no label is a part of speech. Labels that UD has no feature for are left out."""
    layered: dict[str, str] = {}

    def unnested(match: re.Match[str]) -> str:
        label, inner = match[1], _attributes(match[2])
        if label != "PSS" and "Person" not in inner:  # a noun's own case, as in ACC(PL)
            return f"{label};{match[2]}"
        if label in LAYERS:
            layered.update({f"{name}[{LAYERS[label]}]": value for name, value in inner.items()})
        return match[2] if label == "NOM" else ""  # the subject's features are the verb's own

    for _ in range(MAX_NESTING):
        labels = INNERMOST.sub(unnested, labels)
    attributes = _attributes(labels) | layered
    if "POS" not in attributes:
        return None
    upos = attributes.pop("POS")
    if upos in ("VERB", "AUX") and attributes.keys() & {"Mood", "Person", "Tense"}:
        attributes.setdefault("VerbForm", "Fin")
    return Tag.of(upos, attributes)


def _attributes(labels: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for label in re.split(r"[;(),\s]+", labels):
        if possessor := POSSESSOR.match(label):
            attributes["Person[psor]"] = possessor[1]
            attributes["Number[psor]"] = "Sing" if possessor[2] == "S" else "Plur"
        attributes |= MEANINGS.get(label) or _either(label) or _mistyped(label)
    return attributes


def _mistyped(label: str) -> dict[str, str]:
    """Published files have such slips as `V.PCTP`."""
    meant = (known for known in MEANINGS if len(known) >= LONG_LABEL and sorted(known) == sorted(label))
    return MEANINGS.get(next(meant, ""), {})


def _either(label: str) -> dict[str, str]:
    """`ACC/DAT` is Case=Acc,Dat."""
    meanings = [MEANINGS.get(part, {}) for part in re.split(r"[/+]", label)]
    shared = [name for name in meanings[0] if name != "POS" and all(name in meaning for meaning in meanings)]
    return {name: ",".join(sorted({meaning[name] for meaning in meanings})) for name in shared}


def stress_remover(pairs: Sequence[tuple[str, str]]) -> Callable[[str], str]:
    """For lemmas with their forms: what turns `ábaka` into `abaka`, and leaves `čaša` alone.

    A mark shows stress if a lemma is among its own forms only with that mark added. It is removed from
    the letters that have it in no lemma.
    """
    spelled = {(_decomposed(lemma), _decomposed(form)) for lemma, form in pairs}
    lemmas = {lemma for lemma, _ in spelled}
    own = set().union(*map(_marks, lemmas))
    stresses = {
        mark
        for lemma, form in spelled
        if len(form) > len(lemma) and form.startswith(lemma[:1]) and (lemma, lemma) not in spelled
        if _without(form, lambda letter, mark: (letter, mark) not in own) == lemma
        for _, mark in _marks(form) - own
    }

    def unstressed(form: str) -> str:
        bare = _without(
            _decomposed(form), lambda letter, mark: mark in stresses and (letter, mark) not in own
        )
        return unicodedata.normalize("NFC", bare)

    return unstressed if stresses else str


def _decomposed(word: str) -> str:
    return unicodedata.normalize("NFD", word)


def _marks(word: str) -> set[tuple[str, str]]:
    return {(letter.lower(), mark) for letter, marks in MARKED_LETTER.findall(word) for mark in marks}


def _without(word: str, goes: Callable[[str, str], bool]) -> str:
    return MARKED_LETTER.sub(lambda m: m[1] + "".join(c for c in m[2] if not goes(m[1].lower(), c)), word)
