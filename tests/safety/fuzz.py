"""Drives one target of test_fuzzing.py with atheris:

    python -m tests.safety.fuzz models -max_total_time=60

To catch a read out of bounds, first build the kernels with `boundscheck=True` in their first lines.
"""

import sys
from functools import partial

import atheris

with atheris.instrument_imports(include=["morphfst", "taggers"]):
    from tests.safety import test_fuzzing

target = getattr(test_fuzzing, sys.argv.pop(1))
atheris.Setup([*sys.argv, "-max_len=128", "-len_control=0"], partial(test_fuzzing.attempt, target))
atheris.Fuzz()
