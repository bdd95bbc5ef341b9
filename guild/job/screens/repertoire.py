"""All that a creature could do, worded once, and kept while only its uses and health change."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.engine.memo import memoised
from guild.fifth_edition.beasts import shapes
from guild.fifth_edition.combat import forecast, options, paying
from guild.fifth_edition.combat.creatures import Creature, Enemy, Hero
from guild.fifth_edition.combat.forecast import Forecast, Worth
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.stored import COVER, Foe
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.pools import Pool
from guild.fifth_edition.settled import settled_effects
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.words import SITUATIONS, mentioned
from guild.job.rules.moves.effects import pools_of
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.job.screens.inheritance import Sums, inheritance_of
from guild.sheet.screens.choices import Choice
from guild.sheet.screens.parts import Vitals

_EDGES = ("advantage", "disadvantage")
_OF_HEALTH = frozenset(("wounded", "halved"))


class Repertoire:
    def __init__(self, creature: Creature, hp: int | None) -> None:
        """It has `hp` if it is for only one state of health."""
        self.creature, self._inheritance = creature, inheritance_of(creature, hp)
        self.options = {each.key: each for each in options.options(creature)}
        self._riders = [each for each in self.options.values() if each.price.automatic]
        self._inherited = {
            kind: self._inheritance.on(kind, grounds)
            for kind, grounds in forecast.grounds(creature, self._riders).items()
        }
        self._sums: dict[str, Sums] = {}

    def worth(self, option: Option) -> Worth:
        sums = self._sums_of(option)
        sums.worth = sums.worth or forecast.worth(self.creature, sums.option)
        return sums.worth

    def forecast(self, option: Option, slot: int = 0, points: int = 1) -> Forecast:
        sums = self._sums_of(option)
        if slot and sums.heeds_slot is None:
            sums.heeds_slot = forecast.heeds_slot(self.creature, sums.option)
        key = (slot if sums.heeds_slot else 0, points)
        if key not in sums.forecasts:
            sums.forecasts[key] = forecast.forecast(self.creature, sums.option, self._riders, *key)
        return sums.forecasts[key]

    def _sums_of(self, option: Option) -> Sums:
        return self._sums.get(option.key) or self._inherit(self.options[option.key])

    def _inherit(self, option: Option) -> Sums:
        kind = forecast.kind_of(self.creature, option)
        earlier = self._inherited[kind] if kind else {}
        sums = earlier.get(option.key)
        if sums is None or sums.option != option:
            sums = earlier[option.key] = Sums(option)
        self._sums[option.key] = sums
        return sums

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that any of the creature's standing rules and reactions ask about."""
        rules = (each.when for source in self.creature.rules.sources for each in source.modifiers)
        offered = (f"{o.trigger} {o.price.automatic}" for o in self.options.values() if o.trigger)
        return frozenset().union(*map(mentioned, {*rules, *offered}))

    @cached_property
    def heeds_health(self) -> bool:
        """Whether a rule asks about its hit points, or a formula does, as a swarm's bite."""
        monster = self.creature.monster
        return bool(monster and monster.weakens_when_halved) or not self.words.isdisjoint(
            _OF_HEALTH
        )

    @cached_property
    def pools(self) -> dict[str, Pool]:
        return pools_of(self.creature, self.options.values())

    def switches(self, option: Option) -> str:
        """What the table could say that would change this option, as keys with spaces between."""
        return " ".join(sorted(set(self._relevant(option))))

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
        return self.current(found) if found else None

    @property
    def pools(self) -> dict[str, Pool]:
        return {key: self._as_spent(pool) for key, pool in self.repertoire.pools.items()}

    def current(self, option: Option) -> Option:
        return option._replace(pool=self._as_spent(option.pool)) if option.pool else option

    def _as_spent(self, pool: Pool) -> Pool:
        """Its uses are read from the creature as it is now. An item's are on the item."""
        own = pool.store is self.repertoire.creature.stored.used
        return pool._replace(store=self.creature.stored.used) if own else pool


def doer_of(board: Board, key: str) -> Doer:
    """The same object for as long as nothing changes but hit points that no rule asks about."""
    if foe := board.job.foes.get(key):
        hp = _typical_hp(foe.hp, foe.max_hp)
        return _foe(key, foe.model_copy(update={"hp": hp, "temporary_hp": 0}))
    return doer_for(board.characters[int(key)], board.vitals[int(key)])


def doer_for(character: Character, vitals: Vitals) -> Doer:
    key, settled = str(character.number), character.settled
    repertoire = _of_a_hero(key, None, settled)
    if vitals.hp and repertoire.heeds_health:
        hp = _typical_hp(vitals.hp, vitals.max_hp)
        repertoire = _of_a_hero(key, hp, settled)
    return Doer(character.hero, repertoire)


def _typical_hp(hp: int, most: int) -> int:
    """One number for each of down, bloodied, hurt and whole."""
    return min(hp, 1) if hp * 2 <= most else most - (hp < most)


@memoised
def _foe(key: str, foe: Foe) -> Doer:
    lasting = settled_effects(foe.lasting)
    rested = foe.model_copy(update={"used": {}, "slots_used": {}, "lasting": lasting})
    repertoire = _of_a_foe(key, None, rested.model_copy(update={"hp": foe.max_hp}))
    if repertoire.heeds_health or not foe.hp:
        repertoire = _of_a_foe(key, foe.hp, rested)
    return Doer(Enemy(key, foe), repertoire)


@memoised
def _of_a_hero(key: str, hp: int | None, settled: Numbers) -> Repertoire:
    sheet = settled.sheet.model_copy(update={"hp": hp}) if hp else settled.sheet
    return Repertoire(Hero(key, sheet), hp)


@memoised
def _of_a_foe(key: str, hp: int | None, foe: Foe) -> Repertoire:
    return Repertoire(Enemy(key, foe), hp)


def beasts(creature: Creature, option: Option) -> tuple[Choice, ...]:
    """The shapes that it can give, the sturdiest first."""
    limits = [s.effect.beast for s in option.action.steps if s.effect and s.effect.beast]
    return _beasts(formulas.number(limits[0], paying.values(creature, option))) if limits else ()


@lru_cache(maxsize=32)
def _beasts(quarters: int) -> tuple[Choice, ...]:
    allowed = (each for each in shapes() if each.cr * 4 <= quarters)
    return tuple(Choice(each.key, f"{each.name} · {each.hp} HP") for each in allowed)
