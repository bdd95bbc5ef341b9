"""The live screens for the guild as a whole."""
