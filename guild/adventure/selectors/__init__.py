"""Read-only access to an adventure."""
