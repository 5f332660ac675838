"""A user's own words, put on top of a compiled grammar with no compiling."""
