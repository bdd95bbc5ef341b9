"""All that a creature could do, worded once, and kept while only its uses and health change."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.engine.memo import memoised
from guild.fifth_edition import library
from guild.fifth_edition.combat import forecast, options, paying
from guild.fifth_edition.combat.creatures import Creature, Enemy, Hero
from guild.fifth_edition.combat.forecast import Forecast
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.stored import COVER, Foe
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.entries import Monster
from guild.fifth_edition.vocabulary.words import SITUATIONS, mentioned
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.sheet.screens.choices import Choice

_EDGES = ("advantage", "disadvantage")
_OF_HEALTH = frozenset(("wounded", "halved"))


class Repertoire:
    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.options = {each.key: each for each in options.options(creature)}
        self._riders = [each for each in self.options.values() if each.price.automatic]
        self._forecasts: dict[tuple[str, int, int], Forecast] = {}
        self._switches: dict[str, str] = {}

    def forecast(self, option: Option, slot: int = 0, points: int = 1) -> Forecast:
        key = (option.key, slot, points)
        if key not in self._forecasts:
            self._forecasts[key] = forecast.forecast(
                self.creature, option, self._riders, slot, points
            )
        return self._forecasts[key]

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that any of the creature's standing rules and reactions ask about."""
        rules = (each.when for source in self.creature.rules.sources for each in source.modifiers)
        offered = (f"{o.trigger} {o.price.automatic}" for o in self.options.values())
        return frozenset().union(*map(mentioned, {*rules, *offered}))

    @cached_property
    def heeds_health(self) -> bool:
        """Whether a rule asks about its hit points, or a formula does, as a swarm's bite."""
        monster = self.creature.monster
        in_a_formula = monster is not None and "halved" in monster.model_dump_json()
        return in_a_formula or not self.words.isdisjoint(_OF_HEALTH)

    def switches(self, option: Option) -> str:
        """What the table could say that would change this option, as keys with spaces between."""
        if option.key not in self._switches:
            self._switches[option.key] = " ".join(sorted(set(self._relevant(option))))
        return self._switches[option.key]

    def _relevant(self, option: Option) -> Iterator[str]:
        for part in forecast.parts_of(self.creature, option):
            for step in part.action.steps:
                asked = mentioned(" ".join([step.when, *(each.when for each in step.modifiers)]))
                yield from SITUATIONS.keys() & (asked | self.words if step.attack else asked)
                yield from _EDGES if step.rolls else ()
                yield from COVER if step.attack or step.save == "dex" else ()
                yield from ["violent"] * bool(step.attack and self.creature.is_foe)
                if step.attack == "ranged":
                    yield from ["near", *["long-range"] * ("weapon" in part.words)]
                elif step.attack and part.action.range not in ("", "touch", "reach 5 ft"):
                    yield "far"


class Doer(NamedTuple):
    """A creature as it is now, and its repertoire."""

    creature: Creature
    repertoire: Repertoire

    def option(self, key: str) -> Option | None:
        found = self.repertoire.options.get(key)
        return self._current(found) if found else None

    def options(self) -> Iterator[Option]:
        return map(self._current, self.repertoire.options.values())

    def _current(self, option: Option) -> Option:
        """With its uses read from the creature as it is now. An item's are on the item."""
        if option.pool is None or option.kind == "item":
            return option
        return option._replace(pool=option.pool._replace(store=self.creature.stored.used))


def doer_of(board: Board, key: str) -> Doer:
    """The same object for as long as nothing changes but hit points that no rule asks about."""
    if foe := board.job.foes.get(key):
        hp = _typical_hp(foe.hp, foe.max_hp)
        return _foe(key, foe.model_copy(update={"hp": hp, "temporary_hp": 0}))
    character, vitals = board.characters[int(key)], board.vitals[int(key)]
    doer = _hero(key, character, None)
    if vitals.hp and doer.repertoire.heeds_health:
        return _hero(key, character, _typical_hp(vitals.hp, vitals.max_hp))
    return doer


def _typical_hp(hp: int, most: int) -> int:
    """One number for each of down, bloodied, hurt and whole."""
    return min(hp, 1) if hp * 2 <= most else most - (hp < most)


@memoised
def _foe(key: str, foe: Foe) -> Doer:
    rested = foe.model_copy(update={"used": {}, "slots_used": {}})
    repertoire = _repertoire(key, None, rested.model_copy(update={"hp": foe.max_hp}))
    if repertoire.heeds_health or not foe.hp:
        repertoire = _repertoire(key, foe.hp, rested)
    return Doer(Enemy(key, foe), repertoire)


@memoised
def _hero(key: str, character: Character, hp: int | None) -> Doer:
    sheet = character.rested.model_copy(update={"hp": hp}) if hp else character.rested
    return Doer(character.hero, _repertoire(key, hp, sheet))


@memoised
def _repertoire(key: str, hp: int | None, stored: Sheet | Foe) -> Repertoire:
    return Repertoire(Enemy(key, stored) if isinstance(stored, Foe) else Hero(key, stored))


def beasts(creature: Creature, option: Option) -> tuple[Choice, ...]:
    """The shapes that it can give, the sturdiest first."""
    limits = [s.effect.beast for s in option.action.steps if s.effect and s.effect.beast]
    return _beasts(formulas.number(limits[0], paying.values(creature, option))) if limits else ()


def _unusual(beast: Monster) -> bool:
    """A swarm, or one that a young druid may not become, is never suggested first."""
    return bool(beast.kind) or "swim" in beast.speed or "fly" in beast.speed


@lru_cache(maxsize=32)
def _beasts(quarters: int) -> tuple[Choice, ...]:
    every = library.every("monster", Monster)
    found = [(key, each) for key, each in every if each.is_beast and each.cr * 4 <= quarters]
    found.sort(key=lambda pair: (_unusual(pair[1]), -pair[1].cr, -pair[1].hp))
    return tuple(Choice(key, f"{each.name} · {each.hp} HP") for key, each in found)
