"""Zero Commitment RPG, by Benjamin Tucker."""
