"""One module a command. Each imports Django only in `run`, once the data folder is known."""
