"""Trains systran-align both ways on two tokenized texts, and prints the links of each pair of lines."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from systran_align import Aligner, generate_alignment_probabilities

sides = [Path(path).read_text(encoding="utf-8").splitlines() for path in sys.argv[1:]]
pairs = list(zip(*sides, strict=True))
with TemporaryDirectory() as folder:
    joined, forward, backward = (f"{folder}/{name}" for name in ("joined", "forward", "backward"))
    Path(joined).write_text("".join(f"{source} ||| {target}\n" for source, target in pairs), encoding="utf-8")
    generate_alignment_probabilities(
        joined, forward, backward, favor_diagonal=True, optimize_tension=True, variational_bayes=True
    )
    aligner = Aligner(forward, backward)
for source, target in pairs:
    print(*(f"{i}-{j}" for i, j in aligner.align(source.split(), target.split())["alignments"]))
