"""Morphological analysis and generation from paradigm tables."""

from morphfst.analysis.lookup import Analysis
from morphfst.analyzer import Analyzer
from morphfst.errors import GrammarError, MorphError
from morphfst.tags import Tag

__all__ = ["Analysis", "Analyzer", "GrammarError", "MorphError", "Tag"]
