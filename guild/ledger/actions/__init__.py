"""The commands that change the ledger."""
