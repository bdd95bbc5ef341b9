"""A Zero Commitment adventure."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from games.engine.audience import Public
from games.engine.content import Content
from games.engine.text import OptionalLine, OptionalName, Story
from games.stories.rules.collection import Collection
from games.stories.rules.outline import MOST_SCENES, CardId, Outline, SceneCard

Part = Literal["goal", "opponent", "road", "meeting", "threshold", "complications", "finale"]
PART_NAMES: dict[Part, str] = {
    "goal": "the goal",
    "opponent": "the opponent",
    "road": "the first place",
    "meeting": "the second place",
    "threshold": "the third place",
    "complications": "the complications",
    "finale": "the finale",
}
# How many deals in a row can be taken back.
MOST_REPLACED = 10
# How many earlier draws a hand remembers: those of a dozen deals.
MOST_SEEN = 96


class ZeroCard(SceneCard):
    complication: Public[OptionalLine] = Field(
        "", title="A complication", description="One tap reads it out, when the scene needs it."
    )
    clock: Public[OptionalName] = Field("", title="A clock to start")
    segments: Public[int] = Field(4, ge=2, le=12, title="Its segments")
    clock_lasts: Public[bool] = Field(False, title="The clock runs on until the finale is over")
    boss: Public[OptionalName] = Field("", title="A boss")
    hits_each: Public[int] = Field(3, ge=1, le=8, title="Its hits for each player")


class Memories(Content):
    """What a deal took from the chronicle. Each fills the blank of its name, and may be empty."""

    legend: Public[OptionalName] = ""
    fate: Public[OptionalLine] = ""
    trait: Public[OptionalName] = ""
    player: Public[OptionalName] = ""
    place: Public[OptionalName] = ""
    about_place: Public[OptionalLine] = ""
    fact: Public[OptionalName] = ""
    about_fact: Public[OptionalLine] = ""


class Hand(Content):
    """What the dealer drew, from which the adventure can be written out again."""

    # Keys in the deck.
    goal: Public[CardId]
    opponent: Public[CardId]
    road: Public[CardId]
    meeting: Public[CardId]
    threshold: Public[CardId]
    finale: Public[CardId]
    # Each counts round its list.
    complications: Public[NonNegativeInt]
    legacy: Public[NonNegativeInt]
    memories: Public[Memories] = Memories()
    # A new goal or opponent needs a new card, if the one that brought in the old has been played.
    opening_card: Public[CardId] = "opening"
    offer_card: Public[CardId] = "offer"
    # The keys that were drawn for it and for the deals before it, oldest first.
    seen: Public[Annotated[tuple[CardId, ...], Field(max_length=MOST_SEEN)]] = ()


class Replaced(Content):
    """A hand that a deal replaced, kept so that the deal can be taken back."""

    hand: Public[Hand]
    # None if the whole adventure was dealt.
    part: Public[Part | None] = None
    # The cards that had been played by then.
    played: Public[Annotated[tuple[CardId, ...], Field(max_length=MOST_SCENES)]] = ()


class ZeroOutline(Outline):
    title: Public[OptionalName] = Field("", title="Title")
    goal: Public[Story] = Field("", title="The goal")
    opponent: Public[Story] = Field("", title="The opponent")
    notes: Public[Story] = Field("", title="Your notes")
    complications: Public[tuple[OptionalLine, ...]] = Field(
        (), max_length=20, title="Spare complications", description="For any scene."
    )
    won: Public[Story] = Field("", title="Read aloud if they win")
    lost: Public[Story] = Field("", title="Read aloud if they lose")
    scenes: Public[tuple[ZeroCard, ...]] = Field((), max_length=MOST_SCENES)
    # None if it was not dealt.
    hand: Public[Hand | None] = None
    # Newest first.
    replaced: Public[Annotated[tuple[Replaced, ...], Field(max_length=MOST_REPLACED)]] = ()

    @property
    def name(self) -> str:
        return self.title

    @property
    def pitch(self) -> str:
        return self.goal


# None is ready-made: they are dealt.
ADVENTURES: Collection[ZeroOutline] = Collection("zero.adventure", ZeroOutline, dict)
