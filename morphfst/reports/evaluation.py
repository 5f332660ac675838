"""Programs written for the first release import this; see docs/python.md."""

from morphfst.workbench.evaluation import evaluate

__all__ = ["evaluate"]
