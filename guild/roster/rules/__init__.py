"""The rules for rosters and drafts, free of Django."""
