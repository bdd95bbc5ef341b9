"""The regions that change from roll to roll."""

from functools import partial
from typing import NamedTuple

from games.engine.refusal import Refusal
from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.zero.rules import magic, rolls, twists
from games.zero.rules.attempts import attempt, boss_for, most_stars, plan_of
from games.zero.rules.resolution import odds
from games.zero.rules.state import TRAITS, Character, Plan, Twist, Zero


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


class DiceView(NamedTuple):
    traits: tuple[Option, ...]
    bonus: tuple[Option, ...]
    perks: tuple[Option, ...]
    spells: tuple[Option, ...]
    power: int
    most_stars: int
    hard: bool
    helped: bool
    # None when there is no boss to hit.
    at_boss: bool | None
    forecast: Forecast


class TwistView(NamedTuple):
    roll: int
    name: str
    good: bool
    effects: tuple[str, ...]
    suggestions: tuple[tuple[str, str], ...]
    lethal: bool


class AftermathView(NamedTuple):
    roll: int
    name: str
    other_difficulty: int
    may_hurt: bool


class BossView(NamedTuple):
    number: int
    name: str
    left: int
    toughness: int
    hard: bool
    # What the GM's two buttons would leave it with.
    steps: tuple[int, int] | None


def percent(chance: float) -> int:
    """Never 100 unless it is certain."""
    return 100 if chance == 1 else min(99, round(chance * 100))


def forecast(state: Zero, character: Character, plan: Plan) -> Forecast:
    trying = attempt(state, character, plan)
    needed = max(0, (trying.difficulty or 0) - plan.power)
    chances, warning = odds(trying.dice, needed), ""
    if needed > trying.dice:
        warning = "One die cannot make two stars. It takes a Power Point."
    try:
        magic.cost(state, character, trying.spell, plan.power)
    except Refusal as refusal:
        warning = str(refusal)
    return Forecast(
        trying.dice,
        percent(chances.success) if trying.difficulty else None,
        percent(chances.good_twist),
        percent(chances.bad_twist),
        warning,
    )


def dice(state: Zero, character: Character) -> DiceView:
    plan = plan_of(state, character)
    return DiceView(
        tuple(Option(t, t.title(), str(character.traits[t]), t == plan.trait) for t in TRAITS),
        tuple(Option(at, each, "+1", at in plan.bonus) for at, each in enumerate(character.bonus)),
        tuple(
            Option(number, perk.label, "+1" if perk.dice > 0 else "−1", number in plan.perks)
            for number, perk in sorted(character.perks.items())
            if perk.dice
        ),
        tuple(
            Option(number, spell.name, "1 Power Point" if price else "free", number == plan.spell)
            for number, spell in sorted(character.spells.items())
            if (price := magic.price(state, spell)) is not None
        ),
        plan.power,
        most_stars(state, character),
        plan.hard,
        plan.helped,
        plan.at_boss if boss_for(state, character) else None,
        forecast(state, character, plan),
    )


def up_next(state: Zero) -> tuple[Region, ...]:
    if state.spotlight is None or not state.awaited(state.spotlight):
        return ()
    character = state.cast[state.spotlight]
    plan = plan_of(state, character)
    trying = attempt(state, character, plan)
    view = (character.title, trying.using, trying.difficulty, forecast(state, character, plan))
    return (Leaf("up-next", "games/zero/dice.html:up_next", view),)


def conflicts(state: Zero, *, controls: bool) -> tuple[Region, ...]:
    regions: list[Region] = []
    if boss := state.boss:
        steps = (boss.left - 1, boss.left + 1) if controls else None
        view = BossView(boss.number, boss.name, boss.left, boss.toughness, boss.hard, steps)
        regions.append(Leaf("boss", "games/zero/fights.html:boss", view))
    if contest := state.contest:
        sides = tuple((state.cast[seat].title, n) for seat, n in sorted(contest.stars.items()))
        regions.append(
            Leaf("contest", "games/zero/fights.html:contest", (contest.number, sides, controls))
        )
    return tuple(regions)


def waiting_twists(state: Zero, context: ViewContext) -> tuple[Region, ...]:
    regions = []
    for seat, twist in sorted(state.twists.items(), key=lambda each: -each[1].roll):
        inputs = (state.cast[seat], twist)
        if state.cast[seat].in_play:
            regions.append(context.once(("zero.twist", seat), inputs, partial(_twist, *inputs)))
    return tuple(regions)


def _twist(character: Character, twist: Twist) -> Leaf:
    ideas, lethal = twists.suggestions(character, twist), character.health == 1
    effects = tuple(effect for effect, _ in ideas)
    view = TwistView(twist.roll, character.title, twist.good, effects, ideas, lethal)
    return Leaf(f"twist-{twist.roll}", "games/zero/dice.html:twist", view)


def aftermath(state: Zero, interlude: int) -> tuple[Region, ...]:
    """What the GM can still do about the latest roll."""
    if not state.rolls or state.exercise or state.telling:
        return ()
    seat = max(state.rolls, key=state.after)
    character, rolled = state.cast[seat], state.rolls[seat]
    over = rolled.cost_health or rolled.scene != state.scene or not character.in_play
    if over or rolled.number < interlude or not rolled.difficulty:
        return ()
    hurts = character.has_health and rolls.failed(rolled)
    view = AftermathView(rolled.number, character.title, 3 - rolled.difficulty, hurts)
    return (Leaf("aftermath", "games/zero/dice.html:aftermath", view),)
