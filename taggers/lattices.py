"""Applying a model to a lattice from a program; see docs/models.md."""

from taggers.models.inference import best, candidates, posteriors, with_rules

__all__ = ["best", "candidates", "posteriors", "with_rules"]
