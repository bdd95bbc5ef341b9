"""Pictures and maps, at every table."""
