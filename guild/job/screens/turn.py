"""Where a character stands: what is left of their turn, the effects on them, and their uses."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf
from games.engine.text import count
from guild.fifth_edition import effects, summaries
from guild.fifth_edition.combat import paying
from guild.fifth_edition.model import Lasting
from guild.fifth_edition.phrases import capitalised
from guild.fifth_edition.vocabulary.actions import Modifier
from guild.fifth_edition.vocabulary.durations import HOUR, MINUTE
from guild.job.screens.character import Character
from guild.job.screens.repertoire import Doer
from guild.sheet.screens.parts import Pool


class TurnView(NamedTuple):
    round: int
    action: bool
    # Only once an Attack action of several attacks has begun.
    attacks_left: int
    bonus: bool
    speed: int


class Chip(NamedTuple):
    name: str
    # "condition", "effect" or "concentration".
    kind: str
    # The condition, or the key of the effect; empty where it comes with another, and ends with it.
    key: str
    meaning: str
    time_left: str
    look_up: str


class EffectsView(NamedTuple):
    character: int
    chips: tuple[Chip, ...]


class UsesView(NamedTuple):
    creature: str
    pools: tuple[Pool, ...]


def banner(character: Character, round: int) -> Leaf:
    used = character.sheet.used
    view = TurnView(
        round,
        action=used.get("action", 0) < 1,
        attacks_left=paying.attacks_left(character.hero) if used.get("attacks") else 0,
        bonus=used.get("bonus", 0) < 1,
        speed=character.settled.speed,
    )
    return Leaf("job-my-turn", "guild/job/turn.html:banner", view)


def _time_left(held: Lasting, clock: int) -> str:
    if held.turn_of:
        return "It ends within a round."
    if held.until is None:
        return ""
    rounds = max(1, held.until - clock)
    size, unit = (HOUR, "hour") if rounds > 2 * HOUR else (MINUTE, "minute")
    size, unit = (1, "round") if rounds <= MINUTE else (size, unit)
    return f"{'About ' * bool(rounds % size)}{count(round(rounds / size), unit)} left."


@memoised
def _changes(number: int, key: str, modifiers: tuple[Modifier, ...], values: dict[str, int]) -> str:
    return capitalised(summaries.changes(modifiers, values))


def _chips(character: Character, clock: int) -> Iterator[Chip]:
    sheet = character.sheet
    for key, held in sorted(sheet.lasting.items()):
        if held.step is None:
            meaning = "Damage calls for a Constitution save. Another such spell ends it."
            name = f"Concentrating: {held.name}"
            yield Chip(name, "concentration", key, meaning, _time_left(held, clock), held.entry)
    for key, held, _, step, effect in character.settled.running:
        # A foe's figures are secret, and so is the stat block that the effect comes from.
        ours = held.keeper is None
        does = _changes(character.number, key, effect.modifiers, held.values if ours else {})
        said = (does and f"{does}.", step.table, "You save again to end it." * bool(effect.repeat))
        look_up = held.entry if ours or not held.entry.startswith("monster:") else ""
        meaning = " ".join(filter(None, said))
        yield Chip(held.name, "effect", key, meaning, _time_left(held, clock), look_up)
    named = {each.lasting.name.lower() for each in character.settled.running}
    for key in sorted(character.settled.conditions - named):
        if (rule := effects.condition(key)) and (sheet.hp or key in sheet.conditions):
            own = key if key in sheet.conditions else ""
            yield Chip(rule.name, "condition", own, rule.text, "", "")


def effect_chips(number: int, character: Character, clock: int) -> tuple[Leaf, ...]:
    chips = tuple(_chips(character, clock)) if character.in_play else ()
    leaf = Leaf(f"c{number}-effects", "guild/job/turn.html:effects", EffectsView(number, chips))
    return (leaf,) if chips else ()


@memoised
def uses(key: str, doer: Doer) -> tuple[Leaf, ...]:
    pools = tuple(
        Pool(own, pool.name, pool.left, pool.most, paying.RECHARGES.get(pool.recharge, ""))
        for own, pool in doer.pools.items()
        if not pool.unlimited
    )
    return (Leaf(f"uses-{key}", "guild/job/turn.html:uses", UsesView(key, pools)),) if pools else ()
