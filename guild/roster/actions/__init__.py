"""The commands that change rosters and drafts."""
