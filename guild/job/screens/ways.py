"""One option as the picker shows it: its numbers, its cost, and the choices that it leaves."""

from typing import Literal, NamedTuple

from games.engine.memo import memoised
from guild.fifth_edition import attacks
from guild.fifth_edition.combat import forecast, lasting, paying, reactions
from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.options import UNLISTED
from guild.fifth_edition.inventory import described
from guild.fifth_edition.numbers import PACT
from guild.fifth_edition.vocabulary.entries import Monster
from guild.job.screens.repertoire import Doer, Repertoire, beasts
from guild.sheet.screens.choices import Choice

# "one": a tap on a target sends it. "deal": so does that, unless it is split between several.
# "some": targets are ticked.
Mode = Literal["self", "one", "deal", "some"]

# Besides weapons, the kinds whose several ways share a card.
GROUPED = ("spell", "basic")
# Up to this many, every number of points has a button.
_FEW_POINTS = 7
_ROUND_NUMBERS = (1, 5, 10, 20)
_CONCENTRATION = "Concentration"


class Variant(NamedTuple):
    """A slot or a number of points, and what the option then does."""

    value: str
    label: str
    summary: str
    mode: Mode
    # 0 is any number.
    most_targets: int
    # Of a slot: how many there are.
    left: int | None = None


class Way(NamedTuple):
    key: str
    # "Dagger (thrown)"; and the same in two parts, "Dagger" and "Thrown".
    name: str
    group: str
    label: str
    time: str
    # "Level 2 slot: 3 left"; and "60 ft", "Concentration".
    cost: str
    facts: tuple[str, ...]
    aim: str
    attacks: bool
    # Its targets roll, and its user does not.
    saves: bool
    is_spell: bool
    # The field that the variants set: "slot", "points", or nothing if there is just the one.
    choice: str
    variants: tuple[Variant, ...]
    # If more points can be typed than have buttons, the most.
    most_points: int
    beasts: tuple[Choice, ...]
    shots: tuple[Choice, ...]
    switches: str
    # Why it cannot be used; and what to know before using it.
    obstacle: str
    warning: str
    table_decides: bool
    # What is left to the table, or a stat block's own words; and the key of its description.
    text: str
    look_up: str


def _mode(option: Option, most: int) -> Mode:
    action = option.action
    if action.aim == "self":
        return "self"
    return "one" if most == 1 else "deal" if action.repeats or action.sequence else "some"


def _variant(
    doer: Doer,
    option: Option,
    value: str,
    label: str,
    slot: int,
    points: int,
    left: int | None = None,
) -> Variant:
    found = doer.repertoire.forecast(option, slot, points)
    most = found.most_targets
    return Variant(value, label, found.summary, _mode(option, most), most, left)


def _slot(doer: Doer, option: Option, slot: str) -> Variant:
    if slot == paying.RITUAL:
        return _variant(doer, option, slot, "Ritual", 0, 1)
    level = doer.creature.slot_level(slot)
    label = f"{'Pact' if slot == PACT else 'Level'} {level}"
    return _variant(doer, option, slot, label, level, 1, paying.slots_left(doer.creature, slot))


def variants(doer: Doer, option: Option) -> tuple[str, tuple[Variant, ...]]:
    """The field that is chosen, and its choices, the default first."""
    creature = doer.creature
    if slots := paying.slot_choices(creature, option):
        return "slot", tuple(_slot(doer, option, slot) for slot in slots)
    if not option.price.points:
        return "", (_variant(doer, option, "", "", 0, 1),)
    most = max(1, paying.most_points(creature, option))
    some = [*(n for n in _ROUND_NUMBERS if n < most), most]
    numbers = range(1, most + 1) if most <= _FEW_POINTS else some
    return "points", tuple(_variant(doer, option, str(n), str(n), 0, n) for n in numbers)


def _cost(doer: Doer, option: Option, first: Variant) -> str:
    """What one use takes, and what is left."""
    creature, pool = doer.creature, option.pool
    if option.time == "legendary":
        return f"Costs {paying.cost(creature, option)} of {paying.legendary_left(creature)}"
    if pool and not pool.unlimited and pool.recharge != "turn":
        each = 1 if option.price.points else paying.cost(creature, option)
        return f"{f'Costs {each}: ' if each > 1 else ''}{pool.left} of {pool.most} left"
    if first.left is not None and paying.takes_slot(option):
        return f"{first.label} slot: {first.left}\N{NO-BREAK SPACE}left"
    if option.consumes and isinstance(creature, Hero):
        return f"{creature.stored.items[option.item].count} left"
    if option.spell and not option.slotted:
        return "Ritual" if option.ritual else "No slot" if option.spell.level else "Cantrip"
    return "Ritual only" if first.value == paying.RITUAL else ""


def _shots(hero: Creature, option: Option) -> tuple[Choice, ...]:
    fires = option.attack.fires if option.attack else ""
    if not (fires and isinstance(hero, Hero)):
        return ()
    return tuple(
        Choice(key, described(item))
        for key, item in sorted(hero.stored.items.items())
        if item.base == fires and item.place == "carried" and attacks.is_special_shot(item)
    )


def _names(option: Option, name: str) -> tuple[str, str]:
    if attack := option.attack:
        usual = "One hand" if "versatile" in attack.words else "Melee"
        suffix = attacks.WAYS[attack.way]
        return name.removesuffix(suffix), suffix.strip(" ()").capitalize() or usual
    if option.kind not in GROUPED:
        return name, name
    return option.entry.name, option.action.name or name


@memoised
def _wording(whose: str, key: str, repertoire: Repertoire) -> Way:
    """The part that spending things leaves alone."""
    option = repertoire.options[key]
    creature, action, spell = repertoire.creature, option.action, option.spell
    concentrates = bool(spell and spell.held_at(spell.level))
    reach = action.range or (spell.range if spell else "")
    name = reactions.title(option) if option.price.trigger else option.name
    notes = dict.fromkeys(step.table for step in (option.price, *action.steps) if step.table)
    in_block, decides = isinstance(option.entry, Monster), not action.resolved
    switches = repertoire.switches(option)
    steps = [step for part in forecast.parts_of(creature, option) for step in part.action.steps]
    return Way(
        option.key,
        name,
        *_names(option, name),
        option.time,
        cost="",
        facts=tuple(filter(None, (reach, _CONCENTRATION * concentrates))),
        aim=action.aim,
        attacks="half-cover" in switches and not action.save,
        saves=any(step.save for step in steps) and not any(step.attack for step in steps),
        is_spell=bool(spell),
        choice="",
        variants=(),
        most_points=0,
        beasts=beasts(creature, option),
        shots=_shots(creature, option),
        switches=switches,
        obstacle="",
        warning=repertoire.forecast(option).leaning,
        table_decides=decides,
        text=(option.text if decides or in_block else "") or " ".join(notes),
        look_up="" if in_block or option.entry_key == UNLISTED else option.entry_key,
    )


def way(doer: Doer, option: Option) -> Way:
    creature = doer.creature
    worded = _wording(creature.key, option.key, doer.repertoire)
    choice, found = variants(doer, option)
    most_points = paying.most_points(creature, option) if choice == "points" else 0
    held = lasting.concentration(creature) if _CONCENTRATION in worded.facts else None
    return worded._replace(
        cost=_cost(doer, option, found[0]),
        choice=choice,
        variants=found,
        most_points=most_points if most_points > _FEW_POINTS else 0,
        obstacle=" ".join(paying.obstacle(creature, option) or ()).strip(),
        warning=f"{worded.warning} It ends {held[1].name}.".strip() if held else worded.warning,
    )
