"""The rules for the guild as a whole, free of Django."""
