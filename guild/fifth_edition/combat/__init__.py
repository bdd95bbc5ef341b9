"""One resolver for characters and monsters. It changes the creatures of a `Scene` in place."""
