"""Another tool's analyzer, made into a compiled grammar."""
