"""Commands of Zero Commitment that need the database."""
