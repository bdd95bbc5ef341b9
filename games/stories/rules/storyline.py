"""What a game stores of its adventure."""

from pydantic import Field

from games.engine.audience import BySeat, Public
from games.engine.commands import StrictModel
from games.stories.rules.collection import OutlineRef
from games.stories.rules.outline import Outline, SceneCard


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
    # A set of cards' ids. As a dict, each skip can be undone by itself.
    skipped: Public[dict[str, bool]] = Field(default_factory=dict)

    def has_reached_finale(self, outline: Outline) -> bool:
        return any(card.finale and card.id in self.played for card in outline.scenes)

    def remaining(self, outline: Outline) -> list[SceneCard]:
        """What is still to play, next first: on from the latest card, and the finale last."""
        cards = outline.scenes
        latest = max(range(len(cards)), key=lambda at: self.played.get(cards[at].id, 0), default=0)
        gone = self.played.keys() | self.skipped.keys()
        end = next((at for at, card in enumerate(cards) if card.finale), len(cards))
        if self.has_reached_finale(outline):
            # Only an epilogue can follow the finale.
            return [card for card in cards[end:] if card.id not in gone]
        body = cards[:end]
        ordered = (*body[latest:], *body[:latest], *cards[end:])
        return [card for card in ordered if card.id not in gone]


class Storyline(StrictModel):
    # A new GM inherits nobody's cards.
    progress: BySeat[dict[int, Progress]] = Field(default_factory=dict)
    stage: Public[Stage | None] = None
    # As "22:30", by the clock of the GM's own device. Empty if there is no finishing time.
    finish: Public[str] = ""
    # How many ideas each GM has passed over.
    ideas_seen: BySeat[dict[int, int]] = Field(default_factory=dict)

    def outline_of(self, seat: int | None) -> OutlineRef | None:
        return self.progress[seat].outline if seat in self.progress else None

    def playing(self, seat: int | None) -> str | None:
        """The id of this seat's card that is on the stage, if one is."""
        played = self.progress[seat].played if seat in self.progress else {}
        number = self.stage and self.stage.number
        return next((card for card, started in played.items() if started == number), None)

    def follow(self, seat: int, outline: OutlineRef | None) -> None:
        """Run this adventure from now on."""
        if outline != self.outline_of(seat):
            self.progress[seat] = Progress(outline=outline)


class WithStoryline(StrictModel):
    """The base of a game's state."""

    storyline: Public[Storyline] = Field(default_factory=Storyline)
