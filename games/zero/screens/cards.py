"""Characters: their cards, their sheets, and making them."""

from functools import cache
from typing import NamedTuple

from games.engine.people import Person
from games.engine.regions import Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.zero.rules import ideas, magic
from games.zero.rules.characters import DESCRIPTION_LIMIT, usual_split
from games.zero.rules.ending import EPILOGUE_LIMIT
from games.zero.rules.legends import UNDECIDED, fate_of
from games.zero.rules.state import DIED, TRAITS, Character, Zero, starting_health, starting_power


class Vitals(NamedTuple):
    number: int
    name: str
    # Now and at most. None where it no longer applies.
    health: tuple[int, int] | None
    power: tuple[int, int] | None
    # Each perk's number, label and dice.
    perks: tuple[tuple[int, str, int], ...]


class Profile(NamedTuple):
    number: int
    name: str
    description: str
    traits: tuple[tuple[str, int], ...]
    bonus: tuple[str, str]


class CardView(NamedTuple):
    person: Person
    online: bool
    detail: str
    vitals: Vitals | None
    # For the GM: the path to the player's screen, and the Health that each button would leave.
    screen: str
    steps: tuple[int, int] | None


class SpellView(NamedTuple):
    number: int
    name: str
    complex: bool
    casts: int
    price: int | None


class Advice(NamedTuple):
    # A defining trait, its split, and the Health and Power Points that follow.
    splits: tuple[tuple[str, tuple[tuple[str, int], ...], int, int], ...]
    classes: tuple[str, ...]
    knacks: tuple[str, ...]
    description_limit: int


class FateView(NamedTuple):
    number: int
    name: str
    fate: str
    told: str
    dead: bool
    last_words: str
    unspoken: bool
    epilogue: str
    epilogue_limit: int
    fates: tuple[tuple[str, str], ...]


def vitals(character: Character) -> Vitals:
    return Vitals(
        character.number,
        character.title,
        (character.health, character.most_health) if character.has_health else None,
        (character.power, character.most_power) if character.in_play else None,
        tuple((number, p.label, p.dice) for number, p in sorted(character.perks.items())),
    )


def profile(character: Character) -> Profile:
    traits = tuple((trait, character.traits[trait]) for trait in TRAITS)
    return Profile(character.number, character.name, character.description, traits, character.bonus)


def fate(character: Character) -> FateView:
    return FateView(
        character.number,
        character.name,
        character.fate,
        fate_of(character),
        character.fate == DIED,
        character.parting_words,
        character.unspoken,
        character.epilogue,
        EPILOGUE_LIMIT,
        _fates(),
    )


@cache
def _fates() -> tuple[tuple[str, str], ...]:
    return tuple(each for each in ideas.people().fates.items() if each[0] != UNDECIDED)


@cache
def advice() -> Advice:
    splits = []
    for trait in TRAITS:
        split = usual_split(trait)
        splits.append((trait, tuple(split.items()), starting_health(split), starting_power(split)))
    people = ideas.people()
    classes = tuple(calling.name for calling in people.callings)
    return Advice(tuple(splits), classes, people.knacks, DESCRIPTION_LIMIT)


def cards(state: Zero, context: ViewContext, *, controls: bool) -> tuple[Region, ...]:
    base = context.base if controls else ""

    def card(person: Person) -> Region:
        inputs = (person, person.seat in context.online, state.cast.get(person.seat), base)
        return context.once(("zero.card", person.seat, controls), inputs, lambda: _card(*inputs))

    return context.once(
        ("zero.cards", controls),
        (state.cast, context.party, context.online, base),
        lambda: (
            tuple(map(card, context.party.players))
            or (Leaf("nobody", "games/zero/cast.html:nobody"),)
        ),
    )


def _card(person: Person, online: bool, character: Character | None, base: str) -> Leaf:
    detail, steps = "no character yet", None
    if character:
        detail = character.role or fate_of(character) or character.bonus[0]
        if base and character.has_health:
            steps = (character.health - 1, character.health + 1)
    screen = base and f"{base}as/{person.seat}/"
    view = CardView(person, online, detail, vitals(character) if character else None, screen, steps)
    return Leaf(f"cast-{person.seat}", "games/zero/cast.html:card", view)


def sheet(state: Zero, context: ViewContext, character: Character) -> Panel:
    """One character's controls: for their player, or for the GM with a way to their screen."""
    screen = f"{context.base}as/{character.seat}/" if context.viewer.is_gm else ""
    return context.once(
        ("zero.sheet", character.seat, screen),
        (character, state.recasting),
        lambda: _sheet(state, character, screen),
    )


def _sheet(state: Zero, character: Character, screen: str) -> Panel:
    name, for_gm = f"zero-sheet-{character.seat}", bool(screen)
    spells = tuple(
        SpellView(number, spell.name, spell.complex, spell.casts, magic.price(state, spell))
        for number, spell in sorted(character.spells.items())
    )
    parts: dict[str, object] = {"about": (profile(character), screen)}
    if character.in_play:
        parts["vitals"] = now = vitals(character)
        if for_gm:
            parts["perks"] = (character.number, now.perks)
        parts["spells"] = (character.number, spells, for_gm)
    parts["edit"] = (profile(character), advice())
    if not character.fate:
        parts["leave"] = fate(character)
    regions = tuple(
        Leaf(f"{name}-{m}", f"games/zero/sheet.html:{m}", view) for m, view in parts.items()
    )
    if for_gm:
        return Panel(name, character.title, regions)
    return Panel(name, "Character", regions, "user")
