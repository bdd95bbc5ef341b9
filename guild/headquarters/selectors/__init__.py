"""Read-only access to the headquarters."""
