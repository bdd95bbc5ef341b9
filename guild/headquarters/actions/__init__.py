"""Building, spending and deciding at headquarters."""
