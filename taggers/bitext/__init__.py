"""From translations to a lattice: reading, word alignment and the projection of tags."""
