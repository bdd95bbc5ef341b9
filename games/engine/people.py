"""Who is at the table, and who a screen is drawn for."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.engine.refusal import Refusal


class Person(NamedTuple):
    """A seat. Its number is its own for good, and is how every stored document refers to it."""

    seat: int
    name: str
    has_device: bool = True


@dataclass(frozen=True)
class Party:
    """The seating ring, clockwise: the next seat is on your left."""

    ring: tuple[Person, ...]
    chair: int
    departed: tuple[Person, ...] = ()

    @cached_property
    def seated(self) -> dict[int, Person]:
        return {person.seat: person for person in self.ring}

    @cached_property
    def players(self) -> tuple[Person, ...]:
        """Everyone but the GM, clockwise from the GM's left."""
        at = self.ring.index(self.seated[self.chair])
        return self.ring[at + 1 :] + self.ring[:at]

    def name(self, seat: int) -> str:
        """The name of a seat, even one that has since been removed."""
        person = self.seated.get(seat) or next(p for p in self.departed if p.seat == seat)
        return person.name

    def person(self, seat: int) -> Person:
        """The person that a command names."""
        if seat not in self.seated:
            raise Refusal("That seat is not at this table.")
        return self.seated[seat]

    def player(self, seat: int) -> Person:
        """The player that a command names."""
        if seat == self.chair:
            raise Refusal("That seat is the GM's. Choose a player.")
        return self.person(seat)

    def neighbours(self, seat: int) -> tuple[Person, Person]:
        """The players to the left and the right of a player, skipping the GM."""
        at = self.players.index(self.seated[seat])
        return self.players[(at + 1) % len(self.players)], self.players[at - 1]


class Viewer(NamedTuple):
    """Whose controls a screen shows, and whose secrets it may.

    The two differ when the GM acts for a player: `seat` is the player and `reader` stays the GM.
    The shared screen has neither.
    """

    seat: int | None = None
    is_gm: bool = False
    reader: int | None = None

    @property
    def is_screen(self) -> bool:
        return self.seat is None

    @property
    def is_player(self) -> bool:
        return self.seat is not None and not self.is_gm

    def looking_back(self, party: Party) -> "Viewer":
        """At a game that this party finished: only an onlooker, unless in the role they played."""
        same_role = self.seat in party.seated and self.is_gm == (self.seat == party.chair)
        return self if same_role else SCREEN


SCREEN = Viewer()
