"""The views of the table's tools."""
