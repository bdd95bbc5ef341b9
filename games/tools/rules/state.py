"""The table's tools, as they are stored."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, model_validator

from games.engine.audience import BySeat, Public, SecretItems
from games.engine.commands import StrictModel
from games.pictures.rules.gallery import WithGallery

Segments = Annotated[int, Field(ge=2, le=12)]


class Clock(StrictModel):
    name: Public[str]
    segments: Public[Segments]
    filled: Public[NonNegativeInt] = 0

    @model_validator(mode="after")
    def _not_overfull(self) -> Self:
        if self.filled > self.segments:
            raise ValueError("A clock has more segments filled than it has.")
        return self


class HiddenRoll(StrictModel):
    sender: Public[int]
    # The seats that were entitled to it when it was rolled.
    audience: Public[list[int]]
    # Who rolled what, without the result.
    account: Public[str]
    total: Public[str]

    def seen_by(self, seat: int | None) -> bool:
        return seat in self.audience


_TO_ITS_AUDIENCE = SecretItems(lambda number, roll, seat: roll.seen_by(seat))


class Tools(WithGallery):
    # By entry number.
    clocks: Public[dict[int, Clock]] = Field(default_factory=dict)
    hidden: Annotated[dict[int, HiddenRoll], _TO_ITS_AUDIENCE] = Field(default_factory=dict)
    # By seat: the last of its blind rolls whose receipt it has put away.
    dismissed: BySeat[dict[int, int]] = Field(default_factory=dict)
    # By seat, then by name: the text that was typed.
    saved: BySeat[dict[int, dict[str, str]]] = Field(default_factory=dict)
    # By seat, then by page.
    notes: BySeat[dict[int, dict[int, str]]] = Field(default_factory=dict)
    # Alphabetical, so that their order says nothing about who added which.
    topics: Public[list[str]] = Field(default_factory=list)

    def blind(self, seat: int | None) -> list[int]:
        """The entries of a seat's rolls that are hidden from it, oldest first."""
        own = [number for number, roll in self.hidden.items() if roll.sender == seat]
        return sorted(number for number in own if not self.hidden[number].seen_by(seat))

    def receipts(self, seat: int) -> list[int]:
        """The blind rolls that a seat has yet to acknowledge."""
        return [number for number in self.blind(seat) if number > self.dismissed.get(seat, 0)]
