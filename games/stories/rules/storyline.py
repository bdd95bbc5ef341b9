"""What a game stores of its adventure."""

from pydantic import Field

from games.engine.audience import BySeat, Public
from games.engine.commands import StrictModel
from games.stories.rules.collection import OutlineRef


class Stage(StrictModel):
    """The scene that is being played, as it was read out."""

    # The entry that started it.
    number: Public[int]
    # It is the first, second or third to be played.
    place: Public[int]
    title: Public[str]
    aloud: Public[str] = ""


class Progress(StrictModel):
    """One GM's way through an adventure."""

    outline: Public[OutlineRef | None] = None
    # The entry that last started each card, by its id.
    played: Public[dict[str, int]] = Field(default_factory=dict)


class Storyline(StrictModel):
    # A new GM inherits nobody's cards.
    progress: BySeat[dict[int, Progress]] = Field(default_factory=dict)
    stage: Public[Stage | None] = None

    def outline_of(self, seat: int | None) -> OutlineRef | None:
        return self.progress[seat].outline if seat in self.progress else None

    def follow(self, seat: int, outline: OutlineRef | None) -> None:
        """Run this adventure from now on."""
        if outline != self.outline_of(seat):
            self.progress[seat] = Progress(outline=outline)


class WithStoryline(StrictModel):
    """The base of a game's state."""

    storyline: Public[Storyline] = Field(default_factory=Storyline)
