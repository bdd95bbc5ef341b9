"""The headquarters: what can be built, what it gives, and what its services cost."""
