"""UniMorph's tags (`V;IND;PST;3;SG`) as UD's."""

import re
from functools import lru_cache

from morphfst.tags import Tag

# What each label means, as `LABEL:UPOS`, `LABEL:Feature=Value`, or several of these joined by `|`.
_MEANINGS = """
N:NOUN PROPN:PROPN ADJ:ADJ PRO:PRON ART:DET|PronType=Art DET:DET V:VERB ADV:ADV AUX:AUX ADP:ADP COMP:SCONJ
CONJ:CCONJ NUM:NUM PART:PART INTJ:INTJ CLF:NOUN NFIN:VerbForm=Inf FIN:VerbForm=Fin
V.PTCP:VERB|VerbForm=Part V.MSDR:VERB|VerbForm=Vnoun V.CVB:VERB|VerbForm=Conv
NOM:Case=Nom ACC:Case=Acc ERG:Case=Erg ABS:Case=Abs DAT:Case=Dat BEN:Case=Ben GEN:Case=Gen PRT:Case=Par
INS:Case=Ins COM:Case=Com VOC:Case=Voc EQTV:Case=Equ PRIV:Case=Abe TRANS:Case=Tra FRML:Case=Ess TERM:Case=Ter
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


@lru_cache(maxsize=1 << 15)
def from_unimorph(labels: str) -> Tag | None:
    """None if no label is a part of speech. Labels that UD has no feature for are left out."""
    attributes: dict[str, str] = {}
    for label in re.split(r"[;(),\s]+", labels):
        if possessor := POSSESSOR.match(label):
            attributes["Person[psor]"] = possessor[1]
            attributes["Number[psor]"] = "Sing" if possessor[2] == "S" else "Plur"
        attributes |= MEANINGS.get(label) or _either(label)
    if "POS" not in attributes:
        return None
    upos = attributes.pop("POS")
    if upos in ("VERB", "AUX") and attributes.keys() & {"Mood", "Person", "Tense"}:
        attributes.setdefault("VerbForm", "Fin")
    return Tag.of(upos, attributes)


def _either(label: str) -> dict[str, str]:
    """`ACC/DAT` is Case=Acc,Dat."""
    meanings = [MEANINGS.get(part, {}) for part in re.split(r"[/+]", label)]
    shared = [name for name in meanings[0] if name != "POS" and all(name in meaning for meaning in meanings)]
    return {name: ",".join(sorted({meaning[name] for meaning in meanings})) for name in shared}
