"""The live screens for rosters and drafts."""
