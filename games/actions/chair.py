"""The GM's chair, which always has a holder."""

from games.gate.desk import Action, AlreadySo, Desk
from games.rules.commands import Who
from games.rules.people import Person
from games.rules.refusal import Refusal


def seat_in_chair(desk: Desk, seat: int) -> Person:
    person = desk.party.person(seat)
    if not person.has_device:
        raise Refusal(f"{person.name} has no device to run the table from. Let them join first.")
    desk.update_table(chair=person.seat)
    return person


class HandOver(Action):
    op = "table.hand_over"
    who = Who.GM

    seat: int

    def perform(self, desk: Desk) -> None:
        if self.seat == desk.party.chair:
            raise AlreadySo
        desk.say(f"{desk.name} handed the GM's chair to {seat_in_chair(desk, self.seat).name}.")


class RecoverChair(Action):
    """An errand for the host page."""

    op = "table.recover_chair"
    who = Who.GM

    seat: int

    def perform(self, desk: Desk) -> None:
        person = desk.party.person(self.seat)
        desk.update_table(chair=person.seat)
        desk.say(f"The host gave the GM's chair to {person.name}.")
