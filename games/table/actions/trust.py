"""Established members, who may let others in, and newcomers, who may only play.

Only somebody established can make another so. Otherwise a stranger who had read the join code
could join twice, and agree with themselves.
"""

from collections.abc import Iterable

from games.engine.commands import Who
from games.engine.people import Viewer
from games.models import Seat
from games.table.commit.action import Action, AlreadySo, Desk
from games.table.commit.registry import CATALOGUE
from games.table.commit.snapshot import Part, Snapshot


def is_established(snapshot: Snapshot, viewer: Viewer) -> bool:
    """Of whoever is at the device: the GM lends their standing to a seat that they act for."""
    return viewer.reader in snapshot.table.established


def establish(desk: Desk, seats: Iterable[int]) -> None:
    """Count these seats as established, provided that the sender is."""
    established = desk.snapshot.table.established
    if desk.sender in established and (newcomers := set(seats) - established):
        Seat.objects.filter(table=desk.table_id, number__in=newcomers).update(established=True)
        desk.stale |= Part.TABLE


class Vouch(Action):
    op = "table.vouch"
    who = Who.ANYONE
    personal = True

    seat: int

    @classmethod
    def barred(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if not CATALOGUE.campaign(snapshot.table.kind):
            return "Nobody needs vouching for at this table: its GM lets people in."
        if not is_established(snapshot, viewer):
            return "Only an established member can vouch for somebody."
        return None

    def perform(self, desk: Desk) -> None:
        person = desk.party.person(self.seat)
        if person.seat in desk.snapshot.table.established:
            raise AlreadySo
        establish(desk, [person.seat])
        desk.say(
            f"{desk.name} vouched for {person.name}, who is now an established member.",
            concerns=[person.seat],
        )
