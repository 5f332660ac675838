"""The default way to train, and the published methods. A preset names its evidence and how it is fitted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from morphfst.tags import CORE_FEATURES
from taggers.evidence.annotation import Annotation
from taggers.evidence.bitext import Projection, Translations
from taggers.evidence.dictionary import DictionaryForms
from taggers.evidence.draft import Evidence
from taggers.evidence.encoder import EncoderVerdicts
from taggers.evidence.raw import RawText
from taggers.evidence.transfer import published
from taggers.evidence.transfer.word_order import WordOrder
from taggers.inputs import PROJECTION_METHODS


@dataclass(frozen=True)
class Preset:
    evidence: Sequence[type[Evidence]]  # in the order in which it is added
    needs: Sequence[str] = ()  # fields of `Inputs`
    tagger: str | None = None  # the only one that it has, whatever is asked for
    uses_grammar: bool = True
    even: bool = False  # whether a word's candidates all weigh the same
    self_trains: bool = False
    brants: bool = False  # whether the transitions are his, and not factored
    attributes: Sequence[str] | None = None  # of a tag, that Brants' transitions see; None for all
    voters: Sequence[Sequence[str]] = ()  # the attributes that each subtagger sees
    published_wsabie: bool = False


DEFAULT = Preset(
    (Annotation, RawText, DictionaryForms, Projection, WordOrder, Translations, EncoderVerdicts),
    self_trains=True,
)

# Feldman and Hana (2010). The transitions see about as much of a tag as their positional tags hold.
_EVEN = Preset(
    (RawText, published.SourceTransitions),
    needs=("grammar", "sources", "raw"),
    tagger="tnt",
    even=True,
    brants=True,
    attributes=("POS", *CORE_FEATURES, "Variant"),
)
_SUBTAGS = (
    ("POS", "VerbForm", "Case"),
    ("POS", "VerbForm", "Gender", "Number"),
    ("POS", "VerbForm", "Number", "Case"),
    ("POS", "VerbForm", "Gender", "Case"),
    ("POS", "VerbForm", "Number", "Person"),
    ("POS", "Gender", "Number", "Case"),
)

# Buys and Botha (2016). The method's name chooses the constraints.
_PROJECTED = Preset((Projection,), ("bitexts",), uses_grammar=False, brants=True, published_wsabie=True)

PRESETS: dict[str | None, Preset] = {
    None: DEFAULT,
    "brants": Preset((Annotation,), ("annotated",), brants=True),
    "wsabie": Preset((Annotation,), ("annotated",), published_wsabie=True),
    "direct-scientific": replace(_EVEN, evidence=(RawText, published.SourceWords)),
    "direct": replace(_EVEN, evidence=(RawText, published.BetterSpelledSourceWords)),
    "even": _EVEN,
    "cognates": replace(_EVEN, evidence=(RawText, published.CognateShares)),
    "russified": replace(_EVEN, evidence=(RawText, published.Russified)),
    "subtags": replace(_EVEN, evidence=(RawText, published.Russified), voters=_SUBTAGS),
    **dict.fromkeys(PROJECTION_METHODS, _PROJECTED),
}
