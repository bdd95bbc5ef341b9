"""Snapshots in, HTML out. Every live screen is drawn by `ScreenRenderer.draw`."""
