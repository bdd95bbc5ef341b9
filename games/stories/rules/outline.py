"""An adventure as its author wrote it. Each game adds fields, which the editor finds by title."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from games.engine.audience import Public
from games.engine.content import Content
from games.engine.text import OptionalLine, OptionalName, Story
from games.pictures.rules.keys import Area, PictureKey

MOST_SCENES = 30
MOST_REMOVED = 20

CardId = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{1,40}$")]


class Row(Content):
    """One of a list that its author can reorder."""

    # The editor gives it one, so that words on their way to it cannot land in its neighbour.
    id: Public[CardId | Literal[""]] = ""


class Npc(Row):
    model_config = ConfigDict(title="a person")

    name: Public[OptionalName] = Field("", title="Name")
    about: Public[OptionalLine] = Field("", title="How they seem, and what they want")


class SceneCard(Row):
    """Only its title, its text to read aloud and its picture are ever shown to the players."""

    model_config = ConfigDict(title="a scene")

    # Unique in its adventure, and unchanged by edits and reordering.
    id: Public[CardId]
    title: Public[OptionalLine] = Field("", title="Title")
    aloud: Public[Story] = Field(
        "",
        title="Read aloud",
        description="Everyone gets this, and the title, as the scene starts.",
    )
    notes: Public[Story] = Field(
        "",
        title="Your notes",
        description="For you alone: what is going on, and what might happen.",
    )
    people: Public[tuple[Npc, ...]] = Field((), max_length=12, title="People")
    picture: Public[PictureKey] = Field("", title="Picture")
    is_map: Public[bool] = Field(False, title="It is a map, and starts under fog")
    # The part of the map that starting the scene uncovers.
    area: Public[Area | None] = None
    finale: Public[bool] = Field(False, title="This is the finale")


class Removed(Content):
    """A scene or a row that can be put back."""

    # The list that it was in, such as "scenes/3/people", and its id and index there.
    path: Public[str]
    id: Public[CardId]
    place: Public[int]
    heading: Public[str]
    # As JSON, since each list has its own model.
    row: Public[str]


class Outline(Content):
    """The whole document is private to its author: it is a keepsake, or ready-made content."""

    scenes: Public[tuple[SceneCard, ...]] = Field((), max_length=MOST_SCENES)
    # Newest first.
    removed: Public[tuple[Removed, ...]] = Field((), max_length=MOST_REMOVED)

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        if len({card.id for card in self.scenes}) < len(self.scenes):
            raise ValueError("Two scenes have the same id.")
        return self

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def pitch(self) -> str:
        """A sentence or two that give nothing away."""
        raise NotImplementedError

    def unused_id(self, path: str, ids: Iterable[str]) -> str:
        """For a new row of the list at this path, which has these."""
        taken = {*ids, *(each.id for each in self.removed if each.path == path)}
        return next(str(number) for number in count(len(taken) + 1) if str(number) not in taken)

    def card(self, card_id: str) -> SceneCard | None:
        return next((card for card in self.scenes if card.id == card_id), None)
