"""The GM's chair, which always has a holder."""

from games.engine.commands import Who
from games.engine.people import Person
from games.engine.refusal import Refusal
from games.models import Seat
from games.table.actions import trust
from games.table.commit.action import Action, AlreadySo, Desk
from games.table.commit.table_info import TableFacts


def seat_in_chair(desk: Desk, seat: int) -> Person:
    person = desk.party.person(seat)
    if not person.has_device:
        raise Refusal(f"{person.name} has no device to run the table from. Let them join first.")
    desk.update_table(chair=person.seat)
    trust.establish(desk, [person.seat])
    return person


def heir(table: TableFacts) -> Person | None:
    """Who takes the chair if its holder leaves: a newcomer only if there is nobody else."""
    able = [each for each in table.party.players if each.has_device]
    return min(able, key=lambda each: each.seat not in table.established, default=None)


class HandOver(Action):
    op = "table.hand_over"
    who = Who.GM

    seat: int

    def perform(self, desk: Desk) -> None:
        if self.seat == desk.party.chair:
            raise AlreadySo
        person = seat_in_chair(desk, self.seat)
        desk.say(f"{desk.name} handed the GM's chair to {person.name}.", concerns=[person.seat])


class RecoverChair(Action):
    """An errand for the host page."""

    op = "table.recover_chair"
    who = Who.GM

    seat: int

    def perform(self, desk: Desk) -> None:
        if self.seat == desk.party.chair:
            raise AlreadySo
        person = seat_in_chair(desk, self.seat)
        desk.say(
            f"The host gave the GM's chair to {person.name}.",
            concerns=[person.seat, desk.party.chair],
        )


class HostSits(Action):
    """An errand for the host page, whose browser is about to be given a seat that it lacks."""

    op = "table.host_sits"
    who = Who.GM

    seat: int
    as_gm: bool = False

    def perform(self, desk: Desk) -> None:
        person, notes = desk.party.person(self.seat), []
        Seat.objects.filter(table=desk.table_id, number=person.seat).update(has_device=True)
        if self.as_gm and person.seat != desk.party.chair:
            desk.update_table(chair=person.seat)
            trust.establish(desk, [person.seat])
            notes.append(f"{person.name} takes the GM's chair.")
        desk.say(f"The host sat down in {person.name}'s seat.", notes=notes, concerns=[person.seat])
