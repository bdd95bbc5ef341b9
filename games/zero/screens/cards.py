"""The cards that show each character's Health, Power Points and perks at a glance."""

from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Leaf
from games.zero.rules.legends import fate_of
from games.zero.rules.state import Character

NOBODY = (Leaf("nobody", "games/zero/cards.html:nobody"),)


class Level(NamedTuple):
    now: int
    most: int

    @property
    def settings(self) -> range:
        """Every number that it can be set to."""
        return range(self.most + 1)


class PerkView(NamedTuple):
    number: int
    label: str
    dice: int


class Vitals(NamedTuple):
    number: int
    name: str
    # None where it no longer applies.
    health: Level | None
    power: Level | None
    perks: tuple[PerkView, ...]


class Steps(NamedTuple):
    """What a minus button and a plus button would set a number to."""

    down: int
    up: int


class CardView(NamedTuple):
    person: Person
    online: bool
    detail: str
    vitals: Vitals | None
    # For the GM: the path to the player's screen, and the buttons for Health.
    screen: str = ""
    steps: Steps | None = None


def _vitals(character: Character) -> Vitals:
    perks = sorted(character.perks.items())
    return Vitals(
        character.number,
        character.title,
        Level(character.health, character.most_health) if character.has_health else None,
        Level(character.power, character.most_power) if character.in_play else None,
        tuple([PerkView(number, perk.label, perk.dice) for number, perk in perks]),
    )


def card_view(person: Person, online: bool, character: Character | None) -> CardView:
    if character is None:
        return CardView(person, online, "no character yet", None)
    detail = character.role or fate_of(character) or character.bonus[0]
    return CardView(person, online, detail, _vitals(character))


def with_controls(view: CardView, screen: str) -> CardView:
    health = view.vitals.health if view.vitals else None
    steps = Steps(health.now - 1, health.now + 1) if health else None
    return CardView(view.person, view.online, view.detail, view.vitals, screen, steps)


def card(view: CardView) -> Leaf:
    return Leaf(f"cast-{view.person.seat}", "games/zero/cards.html:card", view)


def own(vitals: Vitals) -> Leaf:
    return Leaf("mine", "games/zero/cards.html:mine", vitals)
