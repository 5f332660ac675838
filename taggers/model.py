"""A tagger's model and its file. See docs/models.md."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from morphfst import storage
from morphfst.errors import MorphError
from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text.files import FilePath, display_name, read_bytes, write_bytes
from taggers.decoding.emissions import Emissions, read_tags
from taggers.decoding.lemmas import Lemmas
from taggers.decoding.parts import Context, Part, Transitions

if TYPE_CHECKING:
    from morphfst import Analyzer

FORMAT, OLDEST_FORMAT = 3, 2
PRETRAINED = os.path.join(os.path.dirname(__file__), "pretrained")

# The only classes that a file can name, with their modules, which are imported when a model needs them.
PARTS = {
    "Emissions": "taggers.decoding.emissions",
    "EncoderPart": "taggers.encoder.part",
    "Factored": "taggers.models.factored",
    "HmmEmissions": "taggers.models.hmm_parts",
    "HmmTransitions": "taggers.models.hmm_parts",
    "Lemmas": "taggers.decoding.lemmas",
    "Preferences": "taggers.models.preferences",
    "Trigrams": "taggers.models.trigrams",
    "Wsabie": "taggers.models.context",
}

Kind = TypeVar("Kind", bound=Part)


@dataclass(frozen=True)
class Model:
    """A path's score is the sum of log P(tag | word), the transitions, and the weighted context scores."""

    tags: list[Tag]  # what the context chooses among when nothing else proposes candidates
    analyzer: "Analyzer | None" = None
    emissions: Emissions | None = None
    transitions: Transitions | None = None
    context: Context | None = None
    context_weight: float = 1.0
    lemmas: Lemmas | None = None
    voters: Sequence[Transitions] = ()
    sharpness: float = 1.0  # an exponent on P(tag | word); 0 makes the candidates even
    temperature: float = 1.5  # flattens posteriors into confidences
    coverage: float = 0.98  # how often the right tag is among the candidates
    card: dict[str, Any] = field(default_factory=dict)
    encoder: Part | None = None  # an `EncoderPart`, which only such a model imports

    @classmethod
    def load(cls, model: FilePath, grammar: "FilePath | Analyzer | None" = None) -> "Model":
        """From a bundled code or a file. A `grammar` takes the place of the model's own."""
        path = os.path.join(PRETRAINED, f"{model}.model") if model in bundled_codes() else model
        if path != "-" and not os.path.exists(path):
            bundled = ", ".join(bundled_codes()) or "none"
            raise MorphError(f"{display_name(path)} is neither a file nor a bundled model ({bundled})")
        return cls.from_bytes(read_bytes(path), display_name(path), grammar)

    @classmethod
    def from_bytes(cls, data: bytes, name: str, grammar: "FilePath | Analyzer | None" = None) -> "Model":
        """From the contents of a file. `name` is for messages."""
        analyzer = _load_analyzer(grammar) if isinstance(grammar, str | os.PathLike) else grammar
        model = storage.unpack(
            "model",
            FORMAT,
            data,
            name,
            lambda contents: _build(contents, name, analyzer),
            oldest=OLDEST_FORMAT,
        )
        if analyzer and isinstance(grammar, str | os.PathLike) and "acquired entries" in model.card:
            from morphfst.acquisition.lending import with_lexicon_of

            own = cls.from_bytes(data, name).analyzer or analyzer
            return replace(model, analyzer=with_lexicon_of(own, analyzer, grammar))
        return model

    def save(self, path: FilePath, inputs: Sequence[FilePath] = ()) -> None:
        """Writes the model's file, which may not replace one of the `inputs`."""
        write_bytes(path, self.to_bytes(), inputs)

    def to_bytes(self) -> bytes:
        """A bundled grammar is named; any other is carried along."""
        analyzer = self.analyzer
        contents = {
            "tags": self.tags,
            "grammar": analyzer and (analyzer.code if analyzer.bundled else analyzer.data),
            **{
                name: _stored(getattr(self, name))
                for name in ("emissions", "transitions", "context", "encoder", "lemmas")
            },
            "voters": [_stored(voter) for voter in self.voters],
            **{name: getattr(self, name) for name in NUMBERS},
            "card": self.card,
        }
        return storage.pack("model", FORMAT, contents)

    def __reduce__(self) -> tuple[Any, ...]:
        """The analyzer goes by itself, since a file does not hold the words that a user added to it."""
        return Model.from_bytes, (
            replace(self, analyzer=None).to_bytes(),
            "a copy of the model",
            self.analyzer,
        )


NUMBERS = {"context_weight": (0, 100), "sharpness": (0, 10), "temperature": (0.1, 10), "coverage": (0, 1)}


def bundled_codes() -> list[str]:
    """The languages whose models ship with the package."""
    names = os.listdir(PRETRAINED) if os.path.isdir(PRETRAINED) else []
    return sorted(name.removesuffix(".model") for name in names if name.endswith(".model"))


def _load_analyzer(grammar: FilePath) -> "Analyzer":
    from morphfst import Analyzer

    return Analyzer.load(grammar)


def _stored(part: Part | None) -> Contents | None:
    return None if part is None else {"part": type(part).__name__, "contents": part.contents}


def _restored(stored: Contents, kind: type[Kind]) -> Kind:
    part = getattr(import_module(PARTS[stored["part"]]), stored["part"])(stored["contents"])
    if not isinstance(part, kind):
        raise TypeError("a part is in the wrong place")
    return part


def _build(contents: Contents, name: str, analyzer: "Analyzer | None") -> Model:
    if analyzer is None and isinstance(contents["grammar"], str):
        analyzer = _load_analyzer(contents["grammar"])
    elif analyzer is None and contents["grammar"] is not None:
        from morphfst import Analyzer

        analyzer = Analyzer.from_bytes(contents["grammar"], f"the grammar in {name}")
    if not all(low <= contents[number] <= high for number, (low, high) in NUMBERS.items()):
        raise ValueError("a setting is out of range")

    if contents.get("encoder") and contents["encoder"]["part"] != "EncoderPart":
        raise TypeError("a part is in the wrong place")

    def optional(place: str, kind: type[Kind]) -> Kind | None:
        return None if contents.get(place) is None else _restored(contents[place], kind)

    return Model(
        tags=read_tags(contents["tags"]),
        analyzer=analyzer,
        emissions=optional("emissions", Emissions),
        transitions=optional("transitions", Transitions),
        context=optional("context", Context),
        encoder=optional("encoder", Part),
        lemmas=optional("lemmas", Lemmas),
        voters=[_restored(voter, Transitions) for voter in contents["voters"]],
        card=dict(contents["card"]),
        **{number: contents[number] for number in NUMBERS},
    )
