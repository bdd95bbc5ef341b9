"""Django views for the ledger."""
