"""The live table and the two light games."""
