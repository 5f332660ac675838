"""From a grammar to weighted transducers, through pynini, which analyzing and tagging never import."""
