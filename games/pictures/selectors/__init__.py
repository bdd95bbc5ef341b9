"""Queries for what has been shown."""
