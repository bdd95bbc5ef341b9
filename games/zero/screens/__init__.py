"""The views of Zero Commitment. Most modules have a template of the same name."""
