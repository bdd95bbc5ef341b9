"""What a table stores. Only the gate writes to these."""

from games.models.entry import Entry
from games.models.game import Game
from games.models.idle_tap import IdleTap
from games.models.keepsake import KeepsakeOwner, KeepsakeOwnerSeat, OwnedKeepsake, TableKeepsake
from games.models.picture import Picture
from games.models.seat import Claim, Seat
from games.models.table import Table

__all__ = [
    "Claim",
    "Entry",
    "Game",
    "IdleTap",
    "KeepsakeOwner",
    "KeepsakeOwnerSeat",
    "OwnedKeepsake",
    "Picture",
    "Seat",
    "Table",
    "TableKeepsake",
]
