"""One line on what an action does, made from its figures, so that it cannot disagree with them.

A name that `values` lacks is said in words, as in "Heals 1d8 + your modifier", and a missing DC
or attack bonus is left out. `plain_values` is what holds whoever uses an entry.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from games.engine.text import listing
from guild.fifth_edition import library, phrases
from guild.fifth_edition.numbers import modifier
from guild.fifth_edition.phrases import bonus, capitalised, figure
from guild.fifth_edition.srd import ABILITIES
from guild.fifth_edition.vocabulary import durations
from guild.fifth_edition.vocabulary.actions import Action, Effect, Modifier, Step
from guild.fifth_edition.vocabulary.entries import Entry, Feature, Monster, Spell
from guild.fifth_edition.vocabulary.formulas import LARGEST, Values

_DOES = {
    "stabilise": "stabilises",
    "revive": "brings back to life",
    "kill": "death",
    "drop": "0 hit points",
    "drain": "hit point maximum drained",
    "dispel": "dispels",
    "end": "it ends",
    "spend": "one is used up",
    "distract": "concentration ends",
}
_RESTORES = {"action": "{} more action", "attack": "{} more attack", "pact": "restores pact slots"}
_SLOT = {"spends": "spends a spell slot", "regains": "regains a spell slot"}


def plain_values(entry: Entry) -> dict[str, int]:
    """A spell at its own level, and a feature at the level that brings it. A monster is unhurt."""
    if isinstance(entry, Spell):
        return {"slot": entry.level, "tier": 1}
    if isinstance(entry, Feature):
        return {"level": entry.level, "tier": 1 + sum(entry.level >= at for at in (5, 11, 17))}
    if isinstance(entry, Monster):
        modifiers = dict(zip(map(str, ABILITIES), map(modifier, entry.scores), strict=True))
        return {"halved": 0, "prof": entry.proficiency, **modifiers}
    return {}


def name_of(key: str, homebrew: Mapping[str, str] = library.NONE) -> str:
    entry = library.find(key, Entry, homebrew)
    return entry.name if entry else "something that has been deleted"


def changes(modifiers: Iterable[Modifier], values: Values) -> str:
    """Return "+1d4 to attacks and saves, resistance to fire damage"."""
    said = dict.fromkeys(phrases.modifier(each, values) for each in modifiers)
    return ", ".join(filter(None, said))


def _effect(effect: Effect, values: Values, own: bool) -> str:
    if not own:
        # The abilities in it are its holder's, who is somebody else.
        values = {name: value for name, value in values.items() if name not in ABILITIES}
    said = [listing(effect.conditions), changes(effect.modifiers, values)]
    if effect.beast:
        said.append("a beast’s shape")
    if effect.ward:
        said.append(f"attackers must first make a {ABILITIES[effect.ward]} save")
    if effect.charges:
        said.append(f"{figure(effect.charges, values)} {'decoys' if effect.decoys else 'uses'}")
    if effect.bond:
        said.append("its damage is dealt to the user too")
    if effect.grants:
        said.append(f"gives {listing(f'“{phrases.word(key)}”' for key in effect.grants)}")
    what = ", ".join(filter(None, said)) or effect.name or "a lasting effect"
    if effect.lasts and effect.lasts not in durations.UNTIMED:
        what += f" {'for ' if durations.rounds(effect.lasts) else ''}{durations.said(effect.lasts)}"
        times = figure(effect.times or "1", values)
        what += f" × {times}" * (times != "1")
    return what + (" (save repeats)" if effect.repeat else "")


def _dc(step: Step, values: Values) -> str:
    return "" if step.dc == "dc" and "dc" not in values else f"DC {figure(step.dc, values)} "


def _roll(step: Step, values: Values) -> str:
    if step.attack:
        unknown = step.to_hit == "to_hit" and "to_hit" not in values
        return f"{step.attack} attack" if unknown else f"{bonus(step.to_hit, values)} to hit"
    if step.save:
        return f"{_dc(step, values)}{ABILITIES[step.save]} save"
    if step.contest:
        own, *theirs = step.contest
        against = f" against {phrases.either(theirs)}" if theirs else " contest"
        return phrases.word(own) + against
    return f"{figure(step.pool, values)} hit points of creatures" if step.pool else ""


def _outcomes(step: Step, values: Values, own: bool, homebrew: Mapping[str, str]) -> Iterator[str]:
    yield " and ".join(f"{figure(dice, values)} {kind}" for kind, dice in step.damage.items())
    if step.heal:
        healed = "fully" if step.heal == str(LARGEST) else figure(step.heal, values)
        yield f"heals {healed}{', shared out' if step.shared else ''}"
    if step.temporary:
        yield f"{figure(step.temporary, values)} temporary hit points"
    yield listing(step.conditions)
    if step.effect:
        yield _effect(step.effect, values, own)
        if step.effect.escape and _dc(step, values):
            yield f"escape {_dc(step, values).strip()}"
    if step.cures:
        yield f"ends {listing(step.cures)}"
    if step.exhaustion:
        yield f"{bonus(str(step.exhaustion), values)} exhaustion"
    if step.calms:
        yield f"{step.calms} stress relief"
    for key, uses in step.restores.items():
        pool = name_of(key, homebrew) if ":" in key else phrases.word(key)
        yield _RESTORES.get(key, "restores {} of {}").format(figure(uses, values), pool)
    if step.does:
        yield _DOES[step.does]


def _step(step: Step, values: Values, own: bool, homebrew: Mapping[str, str]) -> str:
    roll = _roll(step, values)
    outcome = ", ".join(filter(None, _outcomes(step, values, own, homebrew)))
    joint = " or " if step.save and not step.damage else ", "
    said = joint.join(filter(None, (roll, outcome)))
    if step.half and step.damage:
        said += ", half on a miss" if step.attack else ", half on a save"
    limits = [phrases.circumstances(step.when)]
    if step.hp_at_most:
        limits.append(f"at most {figure(step.hp_at_most, values)} hit points")
    if step.cr_at_most:
        known = (quarters := figure(step.cr_at_most, values)).isdecimal()
        if quarters.startswith("−"):
            return ""
        limits.append(f"up to CR {Fraction(int(quarters), 4)}" if known else "of low CR")
    limit = ", ".join(filter(None, limits))
    said = f"{said} ({limit})" if said and limit else said
    # These have brackets of their own.
    changed = changes(step.modifiers, values)
    return f"{said}; {changed}" if said and changed else said


def _opening(step: Step, last_roll: Step | None) -> str:
    missed = "on a miss," if last_roll and last_roll.attack else "on a save,"
    leads = {"badly": "if it fails by 5 or more,", "resisted": missed, "always": "either way,"}
    lead = leads.get(step.needs, "then") if last_roll else "then"
    if step.on == "self" and step.effect and step.effect.grants and not step.effect.modifiers:
        return "also" if step.needs == "always" else lead
    return f"{lead} for the user," if step.on == "self" else lead


def _indirect(action: Action, values: Values, homebrew: Mapping[str, str]) -> Iterator[str]:
    counted = Counter(map(phrases.word, action.sequence))
    yield listing(f"{name} ×{times}" if times > 1 else name for name, times in counted.items())
    if action.spell:
        level = f" at level {figure(action.at, values)}" if action.at not in ("", "slot") else ""
        dc = f", DC {figure(action.dc, values)}" if action.dc != "dc" else ""
        yield f"casts {name_of(action.spell, homebrew)}{level}{dc}"
    yield changes(action.changes, values)


def summary(action: Action, values: Values, homebrew: Mapping[str, str] = library.NONE) -> str:
    """Return "+4 to hit, 1d6+2 slashing; then DC 11 Strength save or prone".

    It is empty for an action that is all left to the table.
    """
    # Nobody knows it before the dice are rolled.
    values = {name: value for name, value in values.items() if name != "dealt"}
    parts = list(filter(None, _indirect(action, values, homebrew)))
    last_roll = None
    for step in action.steps:
        if said := _step(step, values, "self" in (action.aim, step.on), homebrew):
            later = parts and step is not action
            parts.append(f"{_opening(step, last_roll)} {said}" if later else said)
        last_roll = step if step.rolls else last_roll
    line = "; ".join(parts) or _SLOT.get(action.slot or "", "")
    repeats = figure(action.repeats or "1", values)
    return f"{repeats} times: {line}" if line and repeats != "1" else capitalised(line)
