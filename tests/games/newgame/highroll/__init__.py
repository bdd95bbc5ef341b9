"""High Roll: everyone rolls a d20, once."""
