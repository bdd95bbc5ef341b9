"""Bring a seat's private keepsakes up to date with its shelf."""

from games.gate import keeping, shelves
from games.gate.desk import Action, AlreadySo, Desk
from games.gate.snapshot import Part
from games.rules.commands import Who


class FetchKeepsakes(Action):
    """An errand, which the journal does not show."""

    op = "table.fetch_keepsakes"
    who = Who.GM
    writes = Part.KEEPSAKES

    seat: int

    def perform(self, desk: Desk) -> None:
        shelf = shelves.shelf_of(desk.table_id, self.seat)
        if shelf is None:
            raise AlreadySo
        kept, discarded = shelves.differences(shelf, self.seat, desk.snapshot.keepsakes)
        if not (kept or discarded):
            raise AlreadySo
        keeping.store(desk.table_id, desk.number, kept, discarded)
