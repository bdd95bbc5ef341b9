"""The rules for the ledger, free of Django."""
