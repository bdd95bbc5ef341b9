"""Running Daphne in this process, and fitting it for a laptop or a club's server."""
