"""The one way in to the database: lock, drop repeats, apply, journal, commit, then notify."""
