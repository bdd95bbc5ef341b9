"""Read-only access to the ledger."""
