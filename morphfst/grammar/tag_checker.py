"""Tells a slip of the pen in annotation, such as `Case=Akk`, from a feature of the treebank's own."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache

from morphfst.errors import MorphError
from morphfst.grammar.notation import Inventory
from morphfst.tags import Tag

# Language-specific values in UD's registry that are near enough to a universal one to pass for a slip.
TREEBANKS_OWN = {
    "POS": "CONJ",  # the first version's name for CCONJ
    "Aspect": "Compl ComplPerf DurIprf Freq Pers Perfv Pfv Prior",
    "Case": "AbsErg Adp Aff Apr AprEla AprIll AprIne AprTer AprTra Con DatErg Disp Egr ErgTop GenAbl "
    "GenTop Inb LocCom LocErg LocLoc LocLocErg LocLocPer LocPer LocPerErg LocTop Mal Obl PerErg Prl Prp",
    "Deixis": "ProxH ProxS",
    "Evident": "Nfh2",
    "ExtPos": "NOUN NUM PART",
    "Gender": "Hum Nhum",
    "Mood": "Cn1 Cn2 Cnc Cnd2 CndGen CndGenPot CndPot CndSub DesPot Dub GenNec GenPot ImmF ImpF IntF "
    "NecPot Per PotPot Prc Prec Prh Prs Ptc Sbr",
    "Person": "12 13 23 33 3Imp",
    "PronType": "Poss",
    "Tense": "Fut2 FutPast IPast NearPast PastPart PastPerf PastResultI Pred Prf RPast RecPast",
    "VerbForm": "FinRel PartFut PartPast PartPres PartRes Ser",
    "Voice": "AgFoc ApplPass ApplRcp CauCau CauCauPass CauInc CauPass CauPassRcp CauRcp CauRfl Ifoc "
    "Ivoc MidCau PassPass PassRcp PassRfl Pat SCau",
}
NEARNESS = 0.6  # by difflib's measure, at which `Sg` is still near `Sing`


class TagChecker:
    """Mends letter case, and raises for a name or value that is only near a known one. All others pass."""

    def __init__(self, declared: Mapping[str, Iterable[str]] | None = None) -> None:
        self.values = Inventory(declared).values
        self._checked = cache(self._check)

    def __call__(self, tag: Tag) -> Tag:
        return self._checked(tag)

    def _check(self, tag: Tag) -> Tag:
        features = {}
        for written, values in tag.features.items():
            name = self._name(written, values)
            features[name] = ",".join(self._value(name, value) for value in values.split(","))
        return Tag.of(self._value("POS", tag.upos), features)

    def _name(self, name: str, value: str) -> str:
        """Many features of treebanks are named like universal ones, so the value must fit too."""
        near = name if name in self.values else _nearest(name, self.values)
        if near and near.lower() == name.lower():
            return near
        if (
            near
            and value in self.values[near]
            and value != "Yes"
            and "[" not in name
            and _is_typo(name, near)
        ):
            raise _slip(f"{name}={value}", f"{near}={value}")
        return name

    def _value(self, name: str, value: str) -> str:
        known = self.values.get(name) or self.values.get(name.partition("[")[0], [])
        if value in known or value in TREEBANKS_OWN.get(name.partition("[")[0], "").split():
            return value
        near = _nearest(value, known)
        if near and near.lower() != value.lower():
            raise _slip(value, near) if name == "POS" else _slip(f"{name}={value}", f"{name}={near}")
        return near or value


def _nearest(text: str, known: Iterable[str]) -> str | None:
    """A word that is written out, such as `Accusative`, is near the label that it begins with."""
    sounds = {_sound(label): label for label in known}
    beginnings = [sound for sound in sounds if len(sound) > 2 and _sound(text).startswith(sound)]
    near = get_close_matches(_sound(text), sounds, 1, NEARNESS) or beginnings
    return sounds[near[0]] if near else None


def _sound(label: str) -> str:
    return label.lower().replace("k", "c")


def _is_typo(name: str, near: str) -> bool:
    """Whether at most two letters differ, in whatever order they stand."""
    return len(set(_sound(name)) ^ set(_sound(near))) <= 2 and abs(len(name) - len(near)) <= 1


def _slip(written: str, meant: str) -> MorphError:
    return MorphError(f"'{written}' is not in UD; did you mean '{meant}'? If not, give --as-annotated")
