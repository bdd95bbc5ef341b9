"""Commands that keep pictures."""
