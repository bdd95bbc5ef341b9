"""The state of the table's tools, and the moves that change it."""
