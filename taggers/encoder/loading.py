"""Opens an encoder, or says in one line why it cannot."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from morphfst.errors import MorphError

if TYPE_CHECKING:
    from taggers.encoder.vectors import Encoder


def load_encoder(name: str, revision: str | None = None) -> "Encoder":
    """`name` is a model on Hugging Face, or a folder."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise MorphError("an encoder needs torch and transformers, which morphfst's extra `encoder` installs")
    from taggers.encoder.vectors import Encoder

    try:
        return Encoder(name, revision)
    except Exception as error:  # transformers passes on whatever its network and file readers raise
        cause = str(error).strip().partition("\n")[0]
        raise MorphError(
            f"the encoder '{name}' cannot be loaded; give its folder, or its name on Hugging Face "
            f"while you are online ({cause})"
        ) from None
