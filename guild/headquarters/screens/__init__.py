"""The headquarters, spending and ledger pages."""
