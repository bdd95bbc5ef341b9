"""Who sits where."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated

from django.db.models import QuerySet
from pydantic import Field

from games import limits
from games.engine.commands import Who
from games.engine.people import Party, Person
from games.engine.refusal import Refusal
from games.engine.text import NAME_LIMIT, Name, folded
from games.models import Claim, Seat, rows
from games.models.table import new_key
from games.table.actions import chair
from games.table.actions.creation import NAMELESS_FOUNDER
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot


def _called(people: Iterable[Person], name: str) -> Person | None:
    return next((each for each in people if folded(each.name) == folded(name)), None)


def namesake(party: Party, name: str) -> Person | None:
    return _called(party.ring, name)


def last_called(party: Party, name: str) -> Person | None:
    """Whoever has this name at the table or, failing that, last left with it."""
    return namesake(party, name) or _called(reversed(party.departed), name)


def must_ask(snapshot: Snapshot) -> bool:
    """Whether a newcomer has to be let in, instead of just sitting down."""
    party, campaign = snapshot.table.party, REGISTRY.campaign(snapshot.table.kind)
    if len(party.ring) + len(party.departed) >= limits.SEATS_UNASKED:
        return True
    return campaign is not None and campaign.is_founded(snapshot)


def seat_row(context: ActionContext, seat: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=context.table_id, number=seat)


def _check_name(party: Party, name: str, own: int | None = None) -> None:
    other = namesake(party, name)
    if other and other.seat != own:
        raise Refusal(f"{other.name} is already at this table. Add an initial or a nickname.")


def _check_room(party: Party) -> None:
    if len(party.ring) >= limits.SEATS:
        raise Refusal(f"This table is full: it seats {limits.SEATS}.")


def _arrange(context: ActionContext, order: list[int]) -> None:
    ids = dict(
        rows.fetch("SELECT number, id FROM games_seat WHERE table_id = %s", context.table_id)
    )
    rows.update(Seat, {ids[seat]: {"position": place} for place, seat in enumerate(order)})


def _clockwise(party: Party) -> list[int]:
    return [party.chair, *(person.seat for person in party.players)]


def check_newcomer(snapshot: Snapshot, name: str) -> None:
    if snapshot.table.locked:
        raise Refusal("This table is locked. Ask the GM to unlock it.")
    _check_room(snapshot.table.party)
    _check_name(snapshot.table.party, name)


def seat_newcomer(context: ActionContext, name: str, key: str, *, has_device: bool) -> int:
    party = context.party
    _check_room(party)
    _check_name(party, name)
    number = len(party.ring) + len(party.departed) + 1
    if number > limits.SEATS_EVER:
        raise Refusal(f"This table has had {limits.SEATS_EVER} seats. Bring an old one back.")
    own = {"table": context.table_id, "number": number, "name": name, "key": key}
    standing = {"position": 0, "has_device": has_device, "removed": False, "established": False}
    rows.insert(Seat, [own | standing])
    _arrange(context, [*_clockwise(party), number])
    return number


def bring_back(context: ActionContext, seat: int, *, has_device: bool) -> str:
    """Reseat somebody who left, and return their name, which is numbered if it has been taken.

    The key is new, because a leaked link is one reason to remove a seat.
    """
    party = context.party
    _check_room(party)
    name, numbers = party.name(seat), count(2)
    while namesake(party, name):
        suffix = f" {next(numbers)}"
        name = party.name(seat)[: NAME_LIMIT - len(suffix)].rstrip() + suffix
    seat_row(context, seat).update(removed=False, name=name, key=new_key(), has_device=has_device)
    _arrange(context, [*_clockwise(party), seat])
    return name


def _own_or_gm(context: ActionContext, seat: int) -> Person:
    if seat != context.seat and not context.viewer.is_gm:
        raise Refusal("Only the GM can change somebody else's seat.")
    return context.party.person(seat)


class Join(Action):
    """Submitted by the system, for the join page."""

    op = "table.join"
    who = Who.GM

    name: Annotated[Name, Field(title="Your name")]
    key: str

    def apply(self, context: ActionContext) -> None:
        check_newcomer(context.snapshot, self.name)
        if must_ask(context.snapshot):
            raise Refusal("Newcomers have to be let in now. Press Join again, to ask.")
        seat_newcomer(context, self.name, self.key, has_device=True)
        context.say(f"{self.name} joined the table.")


class TakeUpDevice(Action):
    """Submitted by the system, for a personal link, opened for a seat that had no device."""

    op = "table.take_up_device"
    who = Who.GM

    seat: int

    def apply(self, context: ActionContext) -> None:
        seat_row(context, self.seat).update(has_device=True)


class ReplaceLink(Action):
    """Sent by a form, because the answer has to carry the new cookie."""

    op = "table.replace_link"
    who = Who.ANYONE
    personal = True

    def apply(self, context: ActionContext) -> None:
        seat_row(context, context.seat).update(key=new_key())
        Claim.objects.filter(table=context.table_id, seat=context.seat).delete()
        context.say(
            "You have a new personal link. Other devices are signed out.", audience=[context.seat]
        )


class AddSeat(Action):
    op = "table.add_seat"
    who = Who.GM

    name: Name

    def apply(self, context: ActionContext) -> None:
        seat_newcomer(context, self.name, new_key(), has_device=False)
        context.say(f"{self.name} sat down, with no phone.")


class RenameSeat(Action):
    op = "table.rename_seat"
    who = Who.ANYONE

    seat: int
    name: Name

    def stored(self, context: ActionContext) -> Mapping[str, object]:
        name = _own_or_gm(context, self.seat).name
        # A founder is asked for a name in an empty box, and the stand-in is nobody's words.
        return {} if name == NAMELESS_FOUNDER else {"name": name}

    def apply(self, context: ActionContext) -> None:
        person = _own_or_gm(context, self.seat)
        if person.name == self.name:
            raise AlreadySo
        _check_name(context.party, self.name, self.seat)
        seat_row(context, self.seat).update(name=self.name)
        context.say(f"{person.name} is now called {self.name}.")


class MoveSeat(Action):
    op = "table.move_seat"
    who = Who.GM

    seat: int
    # Counted clockwise from the GM, whose left is 1.
    place: Annotated[int, Field(ge=1, le=limits.SEATS)]

    def apply(self, context: ActionContext) -> None:
        person = context.party.player(self.seat)
        order = [seat for seat in _clockwise(context.party) if seat != person.seat]
        order.insert(self.place, person.seat)
        _arrange(context, order)


class RemoveSeat(Action):
    op = "table.remove_seat"
    who = Who.ANYONE

    seat: int

    def apply(self, context: ActionContext) -> None:
        person, notes = _own_or_gm(context, self.seat), []
        if person.seat == context.party.chair:
            heir = chair.heir(context.snapshot.table)
            if heir is None:
                raise Refusal("Nobody else has a device to take the GM's chair, so you must stay.")
            chair.seat_in_chair(context, heir.seat)
            notes.append(f"{heir.name} takes the GM's chair.")
        seat_row(context, person.seat).update(removed=True, position=context.number)
        Claim.objects.filter(table=context.table_id, seat=person.seat).delete()
        if context.sender == person.seat:
            context.say(f"{person.name} left the table.", notes=notes)
        else:
            context.say(
                f"{context.party.name(context.sender)} removed {person.name} from the table."
            )


class RestoreSeat(Action):
    op = "table.restore_seat"
    who = Who.GM

    seat: int

    def apply(self, context: ActionContext) -> None:
        party = context.party
        if self.seat in party.seated:
            raise AlreadySo
        if all(each.seat != self.seat for each in party.departed):
            raise Refusal("That seat was never at this table.")
        name = bring_back(context, self.seat, has_device=False)
        context.say(
            f"{name} is back at the table.",
            notes=[f"To use a phone, {name} joins under that name and is let in."],
        )
