"""Figures that the vocabulary allows, but that would not be rolled as their writer meant."""

import re
from collections.abc import Iterator

from guild.fifth_edition.vocabulary.actions import Action, Step
from guild.fifth_edition.vocabulary.entries import Entry, Feature, MagicItem, Monster, Spell
from guild.reference.rules.faults import Fault, Place, fields_of, texts_in

# The fields whose formula could sensibly name `mod`.
_FORMULAS = ("to_hit", "dc", "damage", "heal", "temporary", "pool", "add", "least", "uses")


def _steps(entry: Entry) -> Iterator[tuple[Place, Step]]:
    for at, action in enumerate(entry.actions):
        yield ("actions", at), action
        yield from ((("actions", at, "then", n), step) for n, step in enumerate(action.then))


def _unrolled(step: Step) -> Iterator[tuple[str, str]]:
    """With a figure for a roll but no roll, a step would land every time."""
    if isinstance(step, Action) and step.spell:
        return
    if step.to_hit != "to_hit" and not step.attack:
        yield "attack", "Choose melee or ranged, or empty “To hit”. With neither it never misses."
    if step.dc != "dc" and not (step.save or step.effect):
        yield "save", "Choose the ability that saves, or empty “DC”."
    if step.half and not step.rolls:
        yield "save", "Half damage needs a save or an attack roll. Choose one, or untick it."


def _left_to_the_user(entry: Entry) -> Iterator[Place]:
    """The attack bonuses and DCs that are left empty, to be those of whoever uses it."""
    for place, step in _steps(entry):
        if step.attack and step.to_hit == "to_hit":
            yield (*place, "to_hit")
        if (step.save or (step.effect and step.effect.escape)) and step.dc == "dc":
            yield (*place, "dc")


def _naming_mod(entry: Entry) -> Iterator[Place]:
    for place, _, value in fields_of(entry):
        if place[-1] in _FORMULAS and any(re.search(r"\bmod\b", each) for each in texts_in(value)):
            yield place


def needs_an_ability(feature: Feature) -> bool:
    return any(_left_to_the_user(feature)) or any(_naming_mod(feature))


def _faults(entry: Entry) -> Iterator[tuple[Place, str]]:
    if isinstance(entry, Spell) and entry.concentration and entry.lasts == "instant":
        yield ("lasts",), "A spell that needs concentration has to last: 1 minute, say."
    for place, step in _steps(entry):
        yield from (((*place, name), problem) for name, problem in _unrolled(step))
    if not isinstance(entry, Monster | MagicItem):
        return
    # Neither has a casting ability to take them from, so they would be rolled without one.
    whose = "A monster" if isinstance(entry, Monster) else "An item"
    for place in () if isinstance(entry, Monster) and entry.casting else _left_to_the_user(entry):
        attack = f"{whose}’s attack needs its bonus."
        yield place, attack if place[-1] == "to_hit" else "Give the number to beat."
    for place in _naming_mod(entry):
        yield place, f"{whose} has no “mod”. Write the number, or an ability such as str."


def check(entry: Entry) -> None:
    for place, problem in _faults(entry):
        raise Fault(type(entry), place, problem)
