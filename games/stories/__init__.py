"""Adventures and their scenes: one mechanism for every game."""
