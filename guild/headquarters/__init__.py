"""The building, its shops and services, and the guild's house rules."""
