"""Training a context model from a program; see docs/wsabie.md."""

from taggers.training.context import (
    hmm_model,
    with_self_trained_context,
    with_supervised_context,
    wsabie_model,
)

__all__ = ["hmm_model", "with_self_trained_context", "with_supervised_context", "wsabie_model"]
