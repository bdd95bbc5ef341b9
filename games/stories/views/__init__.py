"""An adventure on paper and as a file."""
