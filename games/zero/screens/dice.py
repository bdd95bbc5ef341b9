"""The roll form with its odds, and who is to roll next."""

from functools import cache
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.refusal import Refusal
from games.engine.regions import Leaf, Region
from games.zero.rules import magic
from games.zero.rules.attempts import (
    Conditions,
    Situation,
    attempt,
    plan_of,
    situation_in,
    situation_of,
)
from games.zero.rules.resolution import odds
from games.zero.rules.state import TRAITS, Character, Plan, Rolled, Trait, Zero, last_entry

YOUR_TURN: tuple[Region, ...] = (Leaf("called", "games/zero/dice.html:called"),)


class Forecast(NamedTuple):
    """The odds, in whole percentages. A contest has no chance of success until it is rolled."""

    dice: int
    success: int | None
    good_twist: int
    bad_twist: int
    warning: str


class Option(NamedTuple):
    value: int | str
    label: str
    note: str
    ticked: bool


class Choices(NamedTuple):
    """The fields of the roll form."""

    traits: tuple[Option, ...]
    bonus: tuple[Option, ...]
    perks: tuple[Option, ...]
    spells: tuple[Option, ...]
    power: int
    # The numbers of Power Points that could be spent, from 0.
    power_options: range
    hard: bool
    helped: bool
    # None when there is no boss to hit.
    at_boss: bool | None
    forecast: Forecast


class FormView(NamedTuple):
    seat: int
    after: int
    choices: Choices


class Roller(NamedTuple):
    """A character who can roll."""

    seat: int
    name: str


class WhoActsView(NamedTuple):
    actors: tuple[Roller, ...]
    spotlight: int | None
    explains: bool


class UpNextView(NamedTuple):
    name: str
    using: tuple[str, ...]
    difficulty: int | None
    forecast: Forecast


@cache
def _percent(chance: float) -> int:
    """Never 100 unless it is certain."""
    return 100 if chance == 1 else min(99, round(chance * 100))


def _forecast(situation: Situation, plan: Plan) -> Forecast:
    trying = attempt(situation, plan)
    needed = max(0, (trying.difficulty or 0) - plan.power)
    chances, warning = odds(trying.dice, needed), ""
    if needed > trying.dice:
        warning = "One die cannot make two stars. It takes a Power Point."
    try:
        magic.cost(situation.character, trying.spell, situation.recasting, plan.power)
    except Refusal as refusal:
        warning = str(refusal)
    return Forecast(
        trying.dice,
        _percent(chances.success) if trying.difficulty else None,
        _percent(chances.good_twist),
        _percent(chances.bad_twist),
        warning,
    )


def form(state: Zero, seat: int, conditions: Conditions) -> tuple[Region, ...]:
    if seat not in state.cast:
        return ()
    return _form(seat, conditions, state.cast[seat], state.rolls.get(seat), state.plans.get(seat))


@memoised
def _form(
    seat: int,
    conditions: Conditions,
    character: Character,
    rolled: Rolled | None,
    plan: Plan | None,
) -> tuple[Region, ...]:
    if not character.in_play:
        return ()
    choices = _choices(seat, situation_in(conditions, character, rolled, plan))
    view = FormView(seat, last_entry(character, rolled), choices)
    return (Leaf(f"dice-{seat}", "games/zero/dice.html:form", view),)


@memoised
def _choices(seat: int, situation: Situation) -> Choices:
    character, plan = situation.character, plan_of(situation)
    return Choices(
        tuple([_trait(each, character.traits[each], each == plan.trait) for each in TRAITS]),
        tuple(
            [Option(at, each, "+1", at in plan.bonus) for at, each in enumerate(character.bonus)]
        ),
        tuple(
            Option(number, perk.label, "+1" if perk.dice > 0 else "−1", number in plan.perks)
            for number, perk in sorted(character.perks.items())
            if perk.dice
        ),
        tuple(
            Option(number, spell.name, "1 Power Point" if price else "free", number == plan.spell)
            for number, spell in sorted(character.spells.items())
            if (price := magic.price(spell, situation.recasting)) is not None
        ),
        plan.power,
        range(situation.most_stars + 1),
        plan.hard,
        plan.helped,
        None if situation.boss_is_hard is None else plan.at_boss,
        _forecast(situation, plan),
    )


@cache
def _trait(trait: Trait, points: int, ticked: bool) -> Option:
    return Option(trait, trait.title(), str(points), ticked)


def for_gm(
    state: Zero, actors: tuple[Roller, ...], conditions: Conditions, online: frozenset[int]
) -> tuple[Region, ...]:
    """A button to call on each character, and the roll form of the one who is called on."""
    if not actors:
        return ()
    seat = state.spotlight
    if seat in online and not state.awaited(seat):
        # They have rolled, and have dice of their own. The GM needs the room for the result.
        seat = None
    view = WhoActsView(actors, seat, explains=state.scene == 1 and not state.called)
    picker = Leaf("who-acts", "games/zero/dice.html:who_acts", view)
    return (picker, *form(state, seat, conditions)) if seat else (picker,)


def up_next(state: Zero) -> tuple[Region, ...]:
    if state.spotlight is None or not state.awaited(state.spotlight):
        return ()
    situation = situation_of(state, state.spotlight)
    plan = plan_of(situation)
    trying, name = attempt(situation, plan), situation.character.title
    view = UpNextView(name, trying.using, trying.difficulty, _forecast(situation, plan))
    return (Leaf("up-next", "games/zero/dice.html:up_next", view),)
