"""What a table stores. Only the gate writes to these."""

from games.models.entry import Entry
from games.models.game import Game, Kept
from games.models.table import Claim, Seat, Table

__all__ = ["Claim", "Entry", "Game", "Kept", "Seat", "Table"]
