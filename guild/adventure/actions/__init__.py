"""The commands that change an adventure."""
