"""Our speed beside the rivals, as whole processes. See docs/speed.md."""
