"""Scenes on the stage, the GM's cards, and the editor."""
