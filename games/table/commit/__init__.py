"""The one write path, and the snapshots that it reads."""
