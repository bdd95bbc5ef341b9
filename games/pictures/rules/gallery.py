"""What a table stores of the pictures that it has been shown."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field, StringConstraints

from games.engine.audience import Masked, Private, Public, Secret, SecretItems
from games.engine.commands import StrictModel
from games.engine.keepsakes import Keepsake
from games.engine.text import OptionalName
from games.pictures.rules.fog import LONGEST_PACKED, Fog, unpacked
from games.pictures.rules.keys import Fraction, PictureKey

# The kind of keepsake that holds what was shown in one earlier game.
FILED = "shown"

MarkerKey = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{1,40}$")]
PackedFog = Annotated[str, StringConstraints(max_length=LONGEST_PACKED)]
Side = Annotated[int, Field(ge=1, le=100_000)]


class Exposure(StrictModel):
    """A picture, as far as somebody has been let see it."""

    # The seat whose picture it is. Nobody else sees through its fog, or can wipe it.
    owner: Public[int]
    # In a copy that lacks the picture, "".
    picture: Annotated[PictureKey, Secret(lambda exposure, seat: seat == exposure.owner)] = ""
    width: Public[Side]
    height: Public[Side]
    # None if it has never had any.
    fog: Public[PackedFog | None] = None

    @property
    def mask(self) -> Fog:
        """The fog, which for a picture without any covers nothing."""
        fog = unpacked(self.fog or "", self.width, self.height)
        return fog.uncovering((0, 0, 1, 1)) if self.fog is None else fog


class Marker(StrictModel):
    x: Public[Fraction]
    y: Public[Fraction]
    # Of one that the GM added. The game names its own.
    name: Public[OptionalName] = ""


class Shown(Exposure):
    markers: Annotated[
        dict[MarkerKey, Marker], Masked(lambda shown, seat: shown.markers_for(seat))
    ] = Field(default_factory=dict)

    def markers_for(self, seat: int | None) -> dict[str, Marker]:
        if seat == self.owner or self.fog is None:
            return self.markers
        mask = self.mask
        return {key: at for key, at in self.markers.items() if mask.is_clear_at(at.x, at.y)}


class Handout(Exposure):
    holder: Public[int]
    # It has left the holder's main page, and waits among their handouts.
    pocketed: Public[bool] = False

    def seen_by(self, seat: int | None) -> bool:
        return seat in (self.owner, self.holder)


class Ping(StrictModel):
    number: Public[int]
    x: Public[Fraction]
    y: Public[Fraction]


class Filed(StrictModel):
    """What was shown in one game, or between two."""

    shown: Public[dict[int, Shown]]


_TO_THOSE_TWO = SecretItems(lambda number, handout, seat: handout.seen_by(seat))


class WithGallery(StrictModel):
    """The base of the tools' state. Its dicts are by the number of the entry that began each."""

    # Since the last game began or was put away.
    shown: Public[dict[int, Shown]] = Field(default_factory=dict)
    # The one that is up.
    showing: Public[int | None] = None
    # Its fog before each of the latest strokes. They are too many for the journal's undo.
    strokes: Private[dict[int, PackedFog | None]] = Field(default_factory=dict)
    ping: Public[Ping | None] = None
    handouts: Annotated[dict[int, Handout], _TO_THOSE_TWO] = Field(default_factory=dict)

    @property
    def current(self) -> Shown | None:
        shown = self.shown.get(self.showing or 0)
        return shown if shown and shown.picture else None

    def put_up(self, number: int | None) -> None:
        self.showing, self.strokes, self.ping = number, {}, None


def file_away(gallery: WithGallery) -> list[Keepsake]:
    """Empty the gallery into a keepsake, so that years of play leave the tools' state small."""
    shown, gallery.shown = gallery.shown, {}
    gallery.put_up(None)
    if not shown:
        return []
    bare = {number: each.model_copy(update={"markers": {}}) for number, each in shown.items()}
    return [Keepsake(FILED, str(min(shown)), Filed(shown=bare).model_dump_json())]


def shown_before(picture: str, keepsakes: Iterable[Keepsake]) -> Iterator[Shown]:
    """The times that a picture was shown in earlier games, latest first."""
    for each in keepsakes:
        if each.kind == FILED and picture in each.json:
            filed = Filed.model_validate_json(each.json).shown.values()
            yield from (shown for shown in filed if shown.picture == picture)
