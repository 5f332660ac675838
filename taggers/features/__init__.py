"""What the context model and the feature-HMM see of a word, a tag and a sentence."""
