"""Read-only access to the guild as a whole."""
