"""Commands of the table's tools that need the database."""
