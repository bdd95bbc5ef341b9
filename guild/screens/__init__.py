"""The guild's live screens."""
