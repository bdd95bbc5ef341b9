"""The state of a game of Zero Commitment, and the moves that change it."""
