"""The `tableside` commands."""
