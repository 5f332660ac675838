"""What runs when a text is tagged: the word cache, the trellis and the search through it."""
