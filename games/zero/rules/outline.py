"""A Zero Commitment adventure."""

from pydantic import Field

from games.engine.audience import Public
from games.engine.text import OptionalLine, OptionalName, Story
from games.stories.rules.collection import Collection
from games.stories.rules.outline import MOST_SCENES, Outline, SceneCard


class ZeroCard(SceneCard):
    complication: Public[OptionalLine] = Field("", title="A complication")
    clock: Public[OptionalName] = Field("", title="A clock to start")
    segments: Public[int] = Field(4, ge=2, le=12, title="Its segments")
    boss: Public[OptionalName] = Field("", title="A boss")
    hits_each: Public[int] = Field(3, ge=1, le=8, title="Its hits for each player")


class ZeroOutline(Outline):
    title: Public[OptionalName] = Field("", title="Title")
    goal: Public[Story] = Field("", title="The goal")
    opponent: Public[Story] = Field("", title="The opponent")
    notes: Public[Story] = Field("", title="Your notes")
    scenes: Public[tuple[ZeroCard, ...]] = Field((), max_length=MOST_SCENES)

    @property
    def name(self) -> str:
        return self.title

    @property
    def pitch(self) -> str:
        return self.goal


# None is ready-made: they are dealt.
ADVENTURES: Collection[ZeroOutline] = Collection("zero.adventure", ZeroOutline, dict)
