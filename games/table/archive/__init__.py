"""A whole table as one file, and back. Each app says what it stores by registering `Holdings`."""
