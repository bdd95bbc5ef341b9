"""The commands that change the guild as a whole."""
