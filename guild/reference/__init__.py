"""The reference to every spell, monster, feature, item and rule; and a guild’s own."""
