"""One Shot One Guild: the campaign and its jobs."""
