"""The state of a game of EZ One-Shot, and the moves that change it."""
