"""The commands that every table has."""
