"""The live screens for an adventure."""
