"""The GM's chair, which always has a holder."""

from games.engine.commands import Who
from games.engine.people import Person
from games.engine.refusal import Refusal
from games.models import Seat
from games.table.actions import trust
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.table_info import TableInfo


def seat_in_chair(context: ActionContext, seat: int) -> Person:
    person = context.party.person(seat)
    if not person.has_device:
        raise Refusal(f"{person.name} has no device to run the table from. Let them join first.")
    context.update_table(chair=person.seat)
    trust.establish(context, [person.seat])
    return person


def heir(table: TableInfo) -> Person | None:
    """Who takes the chair if its holder leaves: a newcomer only if there is nobody else."""
    able = [each for each in table.party.players if each.has_device]
    return min(able, key=lambda each: each.seat not in table.established, default=None)


class HandOver(Action):
    op = "table.hand_over"
    who = Who.GM

    seat: int

    def apply(self, context: ActionContext) -> None:
        if self.seat == context.party.chair:
            raise AlreadySo
        person = seat_in_chair(context, self.seat)
        context.say(
            f"{context.name} handed the GM's chair to {person.name}.", concerns=[person.seat]
        )


class RecoverChair(Action):
    """Submitted by the system, for the host page."""

    op = "table.recover_chair"
    who = Who.GM

    seat: int

    def apply(self, context: ActionContext) -> None:
        if self.seat == context.party.chair:
            raise AlreadySo
        person = seat_in_chair(context, self.seat)
        context.say(
            f"The host gave the GM's chair to {person.name}.",
            concerns=[person.seat, context.party.chair],
        )


class HostSits(Action):
    """Submitted by the system, when the host's browser is given a seat that it lacks."""

    op = "table.host_sits"
    who = Who.GM

    seat: int
    as_gm: bool = False

    def apply(self, context: ActionContext) -> None:
        person, notes = context.party.person(self.seat), []
        Seat.objects.filter(table=context.table_id, number=person.seat).update(has_device=True)
        if self.as_gm and person.seat != context.party.chair:
            context.update_table(chair=person.seat)
            trust.establish(context, [person.seat])
            notes.append(f"{person.name} takes the GM's chair.")
        context.say(
            f"The host sat down in {person.name}'s seat.", notes=notes, concerns=[person.seat]
        )
