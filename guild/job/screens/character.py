"""One character's views. The meters change far more often than the rest, so they are kept apart.

The memoised functions of these screens take a character's number first, even where they do not
read it, so that one result is remembered for each character.
"""

from functools import cached_property
from typing import NamedTuple

from games.engine.memo import memoised
from guild.fifth_edition import checks
from guild.fifth_edition.combat.creatures import Hero
from guild.fifth_edition.model import Item, Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.settled import settled
from guild.job.rules.state import Member
from guild.job.screens.fighters import hit_points
from guild.sheet.screens import parts
from guild.sheet.screens.pack import PackView, Thing, pack_view, supplies


class Companion(NamedTuple):
    character: int
    name: str


class Surroundings(NamedTuple):
    """What a character's regions show of the rest of the job."""

    in_play: tuple[Companion, ...]
    containers: tuple[str, ...]
    home_in_reach: bool
    rate: int
    guild_rate: int


class SheetLink(NamedTuple):
    """To the page with a character's whole sheet."""

    character: int
    base: str


class Load(NamedTuple):
    items: dict[str, Item]
    tokens: int
    capacity: int


class Character:
    """What several regions show of a member, each part worked out when first read.

    It is the same object for as long as only the meters change, so it makes a cheap argument for
    a memoised function. `member` and `sheet` have those meters blanked: read them from `Vitals`.
    """

    def __init__(self, number: int, member: Member, surroundings: Surroundings) -> None:
        self.number, self.member, self.surroundings = number, member, surroundings
        self.sheet, self.name = member.sheet, member.sheet.name
        self.settled = _shared(number, member.sheet.model_copy(update=settled(member.sheet)))
        self.in_play = member.sheet.fate == "alive"

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.sheet)

    @cached_property
    def hero(self) -> Hero:
        """The same object until something changes what they can do. A usage die must run out."""
        sheet = self.sheet
        spent = {"used": sheet.used, "slots_used": sheet.slots_used, "lasting": sheet.lasting}
        drained = {"burnout": "empty"} if sheet.burnout == "empty" else {}
        dry = any(each.supply and each.supply.die == "empty" for each in sheet.items.values())
        return _hero(
            self.number, self.settled, spent | drained | ({"items": sheet.items} if dry else {})
        )

    @cached_property
    def companions(self) -> tuple[Companion, ...]:
        return tuple(each for each in self.surroundings.in_play if each.character != self.number)

    @cached_property
    def pack(self) -> PackView:
        load = Load(self.sheet.items, self.sheet.tokens_carried, self.settled.capacity)
        return _pack(self.number, load)

    @cached_property
    def supplies(self) -> tuple[Thing, ...]:
        """The flasks and ammunition that they carry."""
        return supplies(self.sheet.items, self.settled.load)

    @cached_property
    def stats(self) -> parts.Stats:
        return _stats(self.number, self.settled)

    @cached_property
    def magic(self) -> parts.Magic | None:
        return parts.magic(self.settled, self.sheet)

    @cached_property
    def counters(self) -> tuple[parts.Pool, ...]:
        return parts.counters(self.sheet)

    @cached_property
    def harm(self) -> parts.Harm:
        return parts.harm(self.settled)


class CharacterWithVitals(NamedTuple):
    character: Character
    vitals: parts.Vitals


@memoised
def with_vitals(number: int, member: Member, surroundings: Surroundings) -> CharacterWithVitals:
    character = _character(number, _without_meters(member), surroundings)
    # The next move need not compare them again.
    character.settled.matched = member.sheet
    vitals = parts.vitals(character.settled, member.sheet, _perception(number, character.settled))
    if character.settled.beast:
        hp, most = hit_points(character.hero)
        troubles = (f"Own HP {vitals.hp}/{vitals.max_hp}", *vitals.troubles)
        vitals = vitals._replace(hp=hp, max_hp=most, troubles=troubles)
    return CharacterWithVitals(character, vitals)


def _without_meters(member: Member) -> Member:
    """A shallow copy with the numbers that a fight keeps changing blanked. 1 HP means conscious."""
    blank = {"hp": min(member.sheet.hp, 1), "temporary_hp": 0, "stress": 0}
    sheet = member.sheet.model_copy(update=blank)
    return member.model_copy(update={"sheet": sheet, "dealt": None, "initiative": None})


@memoised
def _character(number: int, member: Member, surroundings: Surroundings) -> Character:
    return Character(number, member, surroundings)


@memoised
def _shared(number: int, sheet: Sheet) -> Numbers:
    """They outlast a turn's bookkeeping, and the rules start from them too."""
    numbers = Numbers(sheet)
    numbers = numbers.shared or numbers.share()
    # Reading these works out nearly all the others.
    _ = numbers.max_hp, numbers.armour_class, numbers.speed, numbers.spell_slots
    return numbers


@memoised
def _hero(number: int, settled: Numbers, spent: dict[str, object]) -> Hero:
    return Hero(str(number), settled.sheet.model_copy(update=spent))


@memoised
def _perception(number: int, numbers: Numbers) -> int:
    return checks.passive_perception(numbers)


@memoised
def _stats(number: int, numbers: Numbers) -> parts.Stats:
    return parts.stats(numbers)


@memoised
def _pack(number: int, load: Load) -> PackView:
    return pack_view(load.items, load.tokens, load.capacity)
