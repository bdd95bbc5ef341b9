"""A guild at one revision, in memory. Nothing here grows with its history."""
