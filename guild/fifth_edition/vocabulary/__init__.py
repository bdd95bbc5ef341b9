"""The language of spells, monsters, features and items: the SRD's, and a guild's own."""
