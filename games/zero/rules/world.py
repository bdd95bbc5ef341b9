"""The chronicle: what a table's world remembers from game to game."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StringConstraints

from games.engine.audience import Public
from games.engine.commands import Move, Who
from games.engine.content import Content
from games.engine.context import MoveContext
from games.engine.keepsakes import Keepsake
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import Name, Story
from games.zero.rules.state import Zero

LEGEND, LORE, EVENING = "zero.legend", "zero.lore", "zero.evening"
# How many of the newest entries prompts draw on.
# Enough for them to vary, and few enough that the group still remembers them.
DRAWN_ON = 20

# The number of the entry that made the character or the lore, or started an evening's last scene.
Key = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,12}$")]


class Excerpt(NamedTuple):
    """A passage with its writers named."""

    text: str
    by: str


class Told(Content):
    """A story as it is read: its prompt, then each passage and who wrote it."""

    prompt: Public[str]
    passages: Public[tuple[Excerpt, ...]]


class Legend(Content):
    """A character from an earlier game."""

    name: Public[str]
    player: Public[str]
    description: Public[str]
    bonus: Public[tuple[str, str]]
    fate: Public[str]
    last_words: Public[str]
    epilogue: Public[str]
    stories: Public[tuple[Told, ...]]

    def passages(self) -> dict[str, Excerpt]:
        """Every passage of every story, by the name of its field in the form that edits it."""
        return {
            passage_key(story, at): passage
            for story, told in enumerate(self.stories)
            for at, passage in enumerate(told.passages)
        }


def passage_key(story: int, passage: int) -> str:
    return f"story{story}_{passage}"


class Lore(Content):
    kind: Public[Literal["place", "lore"]]
    name: Public[str]
    text: Public[str]
    by: Public[str]
    # Its author, who may edit it.
    seat: Public[int | None] = None

    def editable_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm or (viewer.is_player and viewer.seat == self.seat)


class Chapter(NamedTuple):
    title: str
    text: str


class Evening(Content):
    """The scenes that one game played."""

    # Its characters, as a list in words.
    name: Public[str]
    scenes: Public[tuple[Chapter, ...]]


def legends(keepsakes: list[Keepsake]) -> list[Legend]:
    return [Legend.model_validate_json(each.json) for each in keepsakes[:DRAWN_ON]]


def lore(keepsakes: list[Keepsake]) -> list[Lore]:
    return [Lore.model_validate_json(each.json) for each in keepsakes[:DRAWN_ON]]


class AddLore(Move[Zero]):
    op = "zero.add_lore"
    who = Who.ANYONE
    timeless = True

    kind: Literal["place", "lore"]
    name: Annotated[Name, Field(title="Its name")]
    text: Annotated[Story, Field(title="What is known")] = ""

    def apply(self, state: Zero, context: MoveContext) -> None:
        entry = Lore(
            kind=self.kind, name=self.name, text=self.text, by=context.name, seat=context.seat
        )
        if entry not in lore(context.keepsakes_of(LORE)):
            context.keep(LORE, str(context.number), entry)
            context.say(f"{context.name} adds to the world’s chronicle: {self.name}.")


class Strike(Move[Zero]):
    op = "zero.strike"
    who = Who.GM

    kind: Literal["zero.legend", "zero.lore", "zero.evening"]
    key: Key

    def apply(self, state: Zero, context: MoveContext) -> None:
        if int(self.key) >= context.number:
            raise Refusal("The chronicle has no such entry.")
        # The entry may be older than the keepsakes that a move is given, so it is not looked up.
        context.discard(Keepsake(self.kind, self.key, ""))
        context.say(f"{context.name} strikes an entry from the world’s chronicle.")


MOVES: list[type[Move[Zero]]] = [AddLore, Strike]
