"""The live screens for the ledger."""
