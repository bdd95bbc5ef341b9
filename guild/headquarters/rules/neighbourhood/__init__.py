"""Changing who applies to the guild: weights, and homebrew races and classes."""
