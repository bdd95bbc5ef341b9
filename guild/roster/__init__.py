"""Rookies, drafts, and the characters that each member keeps."""
