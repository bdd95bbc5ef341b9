"""Pages that are not live, and downloads."""
