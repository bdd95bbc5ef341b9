"""The rules for an adventure, free of Django."""
