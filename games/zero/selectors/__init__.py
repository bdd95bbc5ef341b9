"""Queries for what is too large for a snapshot."""
