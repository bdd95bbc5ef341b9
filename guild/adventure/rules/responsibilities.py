"""The deck of Responsibilities, and dealing it so that colleagues get in each other's way."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field

from games.engine.content import Content, load
from games.engine.dice import Dice
from games.engine.text import Line, Name, OptionalLine
from guild.adventure.rules.pay import CONTENT

MOST_CARDS = 100

CardNumber = Annotated[int, Field(ge=1, le=9999)]


class Card(Content):
    number: CardNumber
    name: Name
    paid_if: Line
    # What the guildmaster asks at the debriefing.
    asks: OptionalLine = ""
    heavy: bool = False
    clashes: tuple[CardNumber, ...] = Field(default=(), max_length=MOST_CARDS)
    # It sets players against each other, so it is never dealt: somebody has to choose it.
    ask_first: bool = False

    def pays(self, bonus: int) -> int:
        return bonus * 2 if self.heavy else bonus


class Deck(Content):
    cards: tuple[Card, ...] = Field(min_length=1, max_length=MOST_CARDS)

    def card(self, number: int | None) -> Card | None:
        return next((card for card in self.cards if card.number == number), None)


DECK = load(CONTENT / "responsibilities.toml", Deck)


def deal(deck: Deck, hands: int, held: Collection[int], dice: Dice) -> list[Card]:
    """Cards in clashing pairs; an odd one clashes with some card that is already out.

    A deck too small or too peaceable for that gives what it can, and repeats cards at worst.
    """
    usable = [card for card in deck.cards if not card.ask_first] or list(deck.cards)
    dealt: list[Card] = []
    while len(dealt) < hands:
        out = {*held, *(card.number for card in dealt)}
        free = {card.number: card for card in usable if card.number not in out}
        pairs = [
            [card, free[rival]]
            for card in free.values()
            if (rival := next((n for n in card.clashes if n in free and n != card.number), None))
        ]
        if pairs and hands - len(dealt) > 1:
            dealt += dice.pick(pairs)
        else:
            rivals = [card for card in free.values() if out.intersection(card.clashes)]
            dealt.append(dice.pick(rivals or list(free.values()) or usable))
    return dealt
