"""Everything a move can reach besides its state."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from games.engine.dice import Dice
from games.engine.keepsakes import Keepsake, keepsakes_of
from games.engine.people import Party, Viewer
from games.engine.reports import EntryWriter


@dataclass
class CommandContext(EntryWriter):
    """Who is doing something, and with which dice. Moves and actions both start from this."""

    party: Party
    # The seat acting, or being acted for.
    seat: int
    # The seat that really sent the command.
    sender: int
    dice: Dice
    # This entry's number. Use it as the id of whatever the move creates: a counter in the state
    # would tie every such move to the next, and none of them could be undone.
    number: int
    # Each an op and its arguments: see `then`.
    follow_ups: list[tuple[str, dict[str, object]]] = field(default_factory=list, kw_only=True)

    def then(self, op: str, /, **arguments: object) -> None:
        """Follow this command with another from the same seat, as when a scene starts a clock.

        It has its own entry, in the same transaction, and is undone when this one is. If it is
        refused, it is left out and this one stands.
        """
        self.follow_ups.append((op, arguments))

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.seat, self.seat == self.party.chair, self.sender)

    @property
    def name(self) -> str:
        return self.party.name(self.seat)


@dataclass
class MoveContext(CommandContext):
    keepsakes: tuple[Keepsake, ...] = ()
    # The state as it was, to read and never to change.
    before: Any = None
    relies: list[tuple[str, ...]] = field(default_factory=list)
    kept: list[Keepsake] = field(default_factory=list)
    discarded: list[Keepsake] = field(default_factory=list)

    def rely(self, *path: str | int) -> None:
        """Name a part of the state that this move read but did not change.

        Whatever wrote that part cannot then be undone before this move is.
        """
        self.relies.append(tuple(map(str, path)))

    def keepsakes_of(self, kind: str) -> list[Keepsake]:
        """The keepsakes of one kind that the sender may see, newest first."""
        return keepsakes_of(self.keepsakes, kind, self.sender)

    def keep(self, kind: str, key: str, value: BaseModel, *, private: bool = False) -> None:
        """Store or replace a keepsake. A move that keeps or discards cannot be undone."""
        self.kept.append(
            Keepsake(kind, key, value.model_dump_json(), self.sender if private else None)
        )

    def discard(self, keepsake: Keepsake) -> None:
        self.discarded.append(keepsake)
