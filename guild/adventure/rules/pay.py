"""What a job pays unless its GM says otherwise."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from games.engine.content import Content, load
from guild.headquarters.rules.benefits import MOST_TOKENS

CONTENT = Path(__file__).parents[1] / "content"

TOP_RATING = 20
MOST_GOLD = 10_000_000

Tokens = Annotated[int, Field(ge=0, le=MOST_TOKENS)]
Gold = Annotated[int, Field(ge=0, le=MOST_GOLD)]
Rating = Annotated[int, Field(ge=1, le=TOP_RATING, title="The challenge rating")]


class Rate(Content):
    wage: Tokens
    bonus: Tokens
    advance: Tokens
    treasure: Gold


class Pay(Content):
    rates: tuple[Rate, ...] = Field(min_length=TOP_RATING, max_length=TOP_RATING)

    def at(self, rating: int) -> Rate:
        return self.rates[rating - 1]


PAY = load(CONTENT / "pay.toml", Pay)
