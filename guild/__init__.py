"""One Shot One Guild: the campaign and its jobs."""

# The kind of a guild's table.
KEY = "guild"
