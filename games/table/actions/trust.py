"""Established members, who may let others in, and newcomers, who may only play.

Only somebody established can make another so. Otherwise a stranger who had read the join code
could join twice, and agree with themselves.
"""

from collections.abc import Iterable

from games.engine.commands import Who
from games.engine.people import Viewer
from games.models import Seat
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Part, Snapshot


def is_established(snapshot: Snapshot, viewer: Viewer) -> bool:
    """Judged by the sender's own seat, so a GM who acts for a newcomer still counts."""
    return viewer.reader in snapshot.table.established


def establish(context: ActionContext, seats: Iterable[int]) -> None:
    """Count these seats as established, provided that the sender is."""
    established = context.snapshot.table.established
    if context.sender in established and (newcomers := set(seats) - established):
        Seat.objects.filter(table=context.table_id, number__in=newcomers).update(established=True)
        context.stale |= Part.TABLE


class Vouch(Action):
    op = "table.vouch"
    who = Who.ANYONE
    personal = True

    seat: int

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if not REGISTRY.campaign(snapshot.table.kind):
            return "Nobody needs vouching for at this table: its GM lets people in."
        if not is_established(snapshot, viewer):
            return "Only an established member can vouch for somebody."
        return None

    def apply(self, context: ActionContext) -> None:
        person = context.party.person(self.seat)
        if person.seat in context.snapshot.table.established:
            raise AlreadySo
        establish(context, [person.seat])
        context.say(
            f"{context.name} vouched for {person.name}, who is now an established member.",
            concerns=[person.seat],
        )
