"""The former name of morphfst.workbench, until its last importer has moved."""

from morphfst import workbench

__path__ = workbench.__path__
