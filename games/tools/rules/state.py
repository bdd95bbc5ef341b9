"""The table's tools, as they are stored."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, model_validator

from games.engine.commands import StrictModel

Segments = Annotated[int, Field(ge=2, le=12)]


class Clock(StrictModel):
    name: str
    segments: Segments
    filled: NonNegativeInt = 0

    @model_validator(mode="after")
    def _not_overfull(self) -> Self:
        if self.filled > self.segments:
            raise ValueError("A clock has more segments filled than it has.")
        return self


class HiddenRoll(StrictModel):
    sender: int
    # The seats that were entitled to it when it was rolled.
    audience: list[int]
    account: str
    total: str


class Tools(StrictModel):
    # By entry number.
    clocks: dict[int, Clock] = Field(default_factory=dict)
    hidden: dict[int, HiddenRoll] = Field(default_factory=dict)
    # By seat: the last of its blind rolls whose receipt it has put away.
    dismissed: dict[int, int] = Field(default_factory=dict)
    # By seat, then by name: the text that was typed.
    saved: dict[int, dict[str, str]] = Field(default_factory=dict)
    # By seat, then by page.
    notes: dict[int, dict[int, str]] = Field(default_factory=dict)
    # Alphabetical, so that their order says nothing about who added which.
    topics: list[str] = Field(default_factory=list)

    def blind(self, seat: int | None) -> list[int]:
        """The entries of a seat's rolls that are hidden from it, oldest first."""
        own = [number for number, roll in self.hidden.items() if roll.sender == seat]
        return sorted(number for number in own if seat not in self.hidden[number].audience)

    def receipts(self, seat: int) -> list[int]:
        return [number for number in self.blind(seat) if number > self.dismissed.get(seat, 0)]
