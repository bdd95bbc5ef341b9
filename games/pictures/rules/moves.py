"""Showing a picture, handing it over, and wiping its fog."""

from typing import Annotated, Any, TypeVar

from pydantic import Field

from games.engine.commands import Move, Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.pictures.rules.gallery import Exposure, Handout, Ping, Shown, WithGallery, shown_before
from games.pictures.rules.keys import Area, Fraction, PictureKey, usable

G = TypeVar("G", bound=WithGallery)

# In one game; and in one seat's hands.
MOST_SHOWN = 200
MOST_HANDOUTS = 40
# How many strokes can be taken back.
MOST_STROKES = 20
# A longer stroke comes in parts, so that none keeps the write gate for long.
MOST_POINTS = 48


def _as_left(picture: str, state: WithGallery, context: MoveContext) -> tuple[int | None, Exposure]:
    """One of the sender's pictures with the fog that it last had, and its number in this game."""
    info = usable(picture, context.keepsakes, context.sender)
    if info is None:
        raise Refusal("That picture is no longer among yours. Add it again.")
    for number, shown in state.shown.items():
        if (shown.picture, shown.owner) == (picture, context.sender):
            return number, shown
    exposure = Exposure(owner=context.sender, picture=picture, width=info.width, height=info.height)
    # Otherwise Show would give away what an earlier game left covered.
    earlier = (each for each in shown_before(picture, context.keepsakes) if each.fog is not None)
    exposure.fog = next((each.fog for each in earlier if each.owner == context.sender), None)
    return None, exposure


class Show(Move[G]):
    op = "pictures.show"
    who = Who.GM

    picture: PictureKey
    # Start it under fog, unless this game has given it some already.
    fog: bool = False
    # The part to uncover.
    area: Area | None = None

    def apply(self, state: G, context: MoveContext) -> None:
        number, exposure = _as_left(self.picture, state, context)
        if number is None:
            if len(state.shown) >= MOST_SHOWN:
                raise Refusal(f"One game can show {MOST_SHOWN} pictures, and this one has.")
            # An adventure that is run again has its map explored afresh.
            if self.fog:
                exposure.fog = ""
            number = context.number
            state.shown[number] = Shown(**exposure.model_dump())
        shown = state.shown[number]
        was_up, fog = state.showing == number, shown.fog
        if self.fog and fog is None:
            shown.fog = ""
        if self.area and shown.fog is not None:
            shown.fog = shown.mask.uncovering(self.area).packed
        if was_up and shown.fog == fog:
            return
        state.put_up(number)
        what = "a picture" if shown.fog is None else "a map"
        if was_up and fog is not None:
            what = "more of the map"
        context.say(f"{context.name} shows {what}.", reveals=True)


class PutAway(Move[G]):
    op = "pictures.put_away"
    who = Who.GM

    # Only if it is not a map, as when the scene changes.
    keep_map: bool = False

    def apply(self, state: G, context: MoveContext) -> None:
        shown = state.current
        if shown is None or (self.keep_map and (shown.fog is not None or shown.markers)):
            return
        state.put_up(None)
        context.say(f"The {'picture' if shown.fog is None else 'map'} is put away.", reveals=True)


class Hand(Move[G]):
    """A map is handed over as far as it has been uncovered, and stays so."""

    op = "pictures.hand"
    who = Who.GM

    picture: PictureKey
    to: int

    def apply(self, state: G, context: MoveContext) -> None:
        player = context.party.player(self.to)
        _, exposure = _as_left(self.picture, state, context)
        if exposure.fog == "":
            raise Refusal("That map is all under fog, so they would see nothing. Wipe some first.")
        handout = Handout(**exposure.model_dump(exclude={"markers"}), holder=self.to)
        held = {number: each for number, each in state.handouts.items() if each.holder == self.to}
        for number, each in held.items():
            if (each.picture, each.owner) == (handout.picture, handout.owner):
                del state.handouts[number]
                break
        else:
            if len(held) >= MOST_HANDOUTS:
                raise Refusal(
                    f"{player.name} holds {MOST_HANDOUTS} handouts. Ask them to throw one away."
                )
        state.handouts[context.number] = handout
        context.say(
            f"{context.name} hands {player.name} a picture.",
            audience=[context.sender, self.to],
            concerns=[self.to],
            reveals=True,
        )


class Pocket(Move[G]):
    op = "pictures.pocket"
    who = Who.ANYONE
    personal = True

    handout: int
    throw_away: bool = False

    def apply(self, state: G, context: MoveContext) -> None:
        handout = state.handouts.get(self.handout)
        if handout is None or handout.holder != context.seat:
            return
        handout.pocketed = True
        if self.throw_away:
            del state.handouts[self.handout]


class OnMap(Move[G]):
    """A move on the picture that is up. It is silent, so that it uses up no journal and no undo."""

    who = Who.GM

    shown: int

    @classmethod
    def state_error(cls, state: G, viewer: Viewer) -> str | None:
        return None if state.current else "Too late: that picture has been put away."

    def apply(self, state: G, context: MoveContext) -> None:
        if self.shown != state.showing:
            raise Refusal("Too late: another picture is up now.")
        self.change(state.shown[self.shown], state, context)

    def change(self, shown: Shown, state: G, context: MoveContext) -> None:
        raise NotImplementedError


class PointAt(OnMap[G]):
    op = "pictures.point"

    x: Fraction
    y: Fraction

    def change(self, shown: Shown, state: G, context: MoveContext) -> None:
        state.ping = Ping(number=context.number, x=round(self.x, 4), y=round(self.y, 4))


class OnFog(OnMap[G]):
    @classmethod
    def state_error(cls, state: G, viewer: Viewer) -> str | None:
        if state.current and state.current.owner != viewer.reader:
            return "Only whoever showed this picture can change its fog."
        return super().state_error(state, viewer)


def _set_fog(shown: Shown, fog: str, state: WithGallery, number: int) -> None:
    if fog != shown.fog:
        state.strokes = dict(sorted([*state.strokes.items(), (number, shown.fog)])[-MOST_STROKES:])
        shown.fog = fog


class Wipe(OnFog[G]):
    op = "pictures.wipe"

    points: Annotated[list[tuple[Fraction, Fraction]], Field(min_length=1, max_length=MOST_POINTS)]
    # Of the brush, as a fraction of the picture's longer side.
    radius: Annotated[float, Field(gt=0, le=0.25)] = 0.05
    cover: bool = False
    # For a stroke that is sent in parts while the finger is down: the newest stroke that the
    # screen knew of as it began. If another has come since, that is this one's first part.
    after: int | None = None

    def change(self, shown: Shown, state: G, context: MoveContext) -> None:
        mask = shown.mask.stroked(self.points, self.radius, cover=self.cover)
        if mask == shown.mask:
            return
        if self.after is not None and max(state.strokes, default=0) > self.after:
            shown.fog = mask.packed
        else:
            _set_fog(shown, mask.packed, state, context.number)


class WipeAll(OnFog[G]):
    op = "pictures.wipe_all"

    cover: bool = False

    def change(self, shown: Shown, state: G, context: MoveContext) -> None:
        fog = "" if self.cover else shown.mask.uncovering((0, 0, 1, 1)).packed
        _set_fog(shown, fog, state, context.number)


class Unwipe(OnFog[G]):
    op = "pictures.unwipe"

    # It goes, with any that came after it.
    stroke: int

    def change(self, shown: Shown, state: G, context: MoveContext) -> None:
        if self.stroke in state.strokes:
            shown.fog = state.strokes[self.stroke]
            state.strokes = {at: fog for at, fog in state.strokes.items() if at < self.stroke}


MOVES: list[type[Move[Any]]] = [Show, PutAway, Hand, Pocket, PointAt, Wipe, WipeAll, Unwipe]
