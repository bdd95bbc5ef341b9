"""Markers on a map. A game says who there is, and the gallery stores where they stand."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from games.engine.commands import Move
from games.engine.context import MoveContext
from games.engine.memo import memoised
from games.engine.people import Party
from games.engine.refusal import Refusal
from games.engine.text import OptionalName
from games.pictures.rules.gallery import Marker, MarkerKey, Shown
from games.pictures.rules.keys import Fraction
from games.pictures.rules.moves import G, OnMap

MOST_MARKERS = 120


class Piece(NamedTuple):
    """Somebody who can have a marker. Everyone may know their name."""

    # Never reused for another in the same game. If it names a portrait's subject, it has that.
    key: str
    name: str
    foe: bool = False
    # Whose colour it has.
    seat: int | None = None
    down: bool = False


@memoised
def _players(party: Party) -> Sequence[Piece]:
    return tuple(Piece(f"seat-{each.seat}", each.name, seat=each.seat) for each in party.players)


# By rule set, given its state. Each game may add its own as it registers.
PIECES: dict[str, Callable[[Any, Party], Sequence[Piece]]] = {}


def pieces(game: tuple[str, Any] | None, party: Party) -> tuple[Piece, ...]:
    key, state = game or ("", None)
    return tuple(PIECES[key](state, party) if key in PIECES else _players(party))


class PlaceMarker(OnMap[G]):
    op = "pictures.place"

    # One of the game's, or one that is on the map. Without it, a new one is made for a foe.
    marker: MarkerKey | None = None
    name: Annotated[OptionalName, Field(title="The marker's name")] = ""
    x: Fraction
    y: Fraction

    def change(self, shown: Shown, state: G, context: MoveContext) -> None:
        key = self.marker or f"own-{context.number}"
        if key not in shown.markers and len(shown.markers) >= MOST_MARKERS:
            raise Refusal(f"A map holds {MOST_MARKERS} markers. Take some off first.")
        name = shown.markers[key].name if key in shown.markers else ""
        if self.marker is None:
            taken = {each.name for each in shown.markers.values()}
            numbered = (f"Foe {place}" for place in range(1, len(taken) + 2))
            name = self.name or next(each for each in numbered if each not in taken)
        shown.markers[key] = Marker(x=round(self.x, 4), y=round(self.y, 4), name=name)


class LiftMarker(OnMap[G]):
    op = "pictures.lift"

    # Without it, all that the sender can see.
    marker: MarkerKey | None = None

    def change(self, shown: Shown, state: G, context: MoveContext) -> None:
        for key in [self.marker] if self.marker else list(shown.markers_for(context.sender)):
            shown.markers.pop(key, None)


MOVES: list[type[Move[Any]]] = [PlaceMarker, LiftMarker]
