"""A party as it is stored with a finished game, which no later change of seats alters."""

from typing import Self

from pydantic import model_validator

from games.engine.audience import Public
from games.engine.commands import StrictModel
from games.engine.people import Party, Person


class Seating(StrictModel):
    ring: Public[tuple[Person, ...]]
    chair: Public[int]
    departed: Public[tuple[Person, ...]]

    @model_validator(mode="after")
    def _the_chair_is_seated(self) -> Self:
        if all(person.seat != self.chair for person in self.ring):
            raise ValueError("Nobody holds the GM's chair.")
        return self


def party_text(party: Party | None) -> str:
    if party is None:
        return ""
    return Seating(ring=party.ring, chair=party.chair, departed=party.departed).model_dump_json()


def party_of(text: str) -> Party | None:
    return Party(**vars(Seating.model_validate_json(text))) if text else None
