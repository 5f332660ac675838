"""Kinds of evidence that propose or reweight the candidates of a lattice."""
