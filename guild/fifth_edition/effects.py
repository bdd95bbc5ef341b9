"""What the effects and conditions on a creature come to. It is the same for a foe."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.model import Lasting
from guild.fifth_edition.modifiers import Found, Source
from guild.fifth_edition.vocabulary.actions import Effect, Step
from guild.fifth_edition.vocabulary.entries import Entry, Monster, Rule


class Running(NamedTuple):
    """A stored effect, with its rules looked up."""

    key: str
    lasting: Lasting
    entry: Entry
    step: Step
    effect: Effect


def running(held: Mapping[str, Lasting]) -> list[Running]:
    """In order of key, as a database may reorder them. Concentration itself is not one."""
    found = []
    for key, each in sorted(held.items()):
        entry = library.find(each.entry, Entry, each.homebrew)
        action = entry.action.get(each.action) if entry else None
        if entry and action and each.step is not None and each.step < len(action.steps):
            step = action.steps[each.step]
            found += [Running(key, each, entry, step, step.effect)] if step.effect else []
    return found


def condition(key: str) -> Rule | None:
    return library.find(f"condition:{key}", Rule)


def conditions(plain: Iterable[str], effects: Iterable[Running]) -> frozenset[str]:
    """Those set by hand, those that effects bring, and those that come with either."""
    found = {*plain, *(key for each in effects for key in each.effect.conditions)}
    rules = filter(None, map(condition, found))
    return frozenset(found.union(*[rule.includes for rule in rules]))


def sources(effects: Iterable[Running], held: Iterable[str]) -> Iterator[Source]:
    """`held` are conditions. An effect from two makers counts once, unless it tells them apart."""
    seen = set()
    for key, lasting, _, _, effect in effects:
        personal = any("source" in modifier.when.split() for modifier in effect.modifiers)
        rule = (lasting.entry, lasting.action, lasting.step, personal and lasting.source)
        if effect.modifiers and rule not in seen:
            seen.add(rule)
            own = Source(lasting.name, effect.modifiers, lasting.values, item=lasting.item)
            yield own._replace(lasting=key, maker=lasting.source)
    for key in sorted(held):
        if rule_of_it := condition(key):
            yield Source(key, rule_of_it.modifiers)


def use_up(held: dict[str, Lasting], found: Found) -> None:
    """End the effects that were good for one roll, now that their modifiers have applied."""
    applied = {each.source.lasting for each in found}
    if applied - {""}:
        for each in running(held):
            if each.key in applied and "used" in each.effect.ends_on:
                del held[each.key]


def words(effects: Iterable[Running], held: Container[str]) -> set[str]:
    """What is true of a creature with these effects and conditions."""
    lost_to = {"awake": "unconscious", "able": "incapacitated", "seeing": "blinded"}
    kept = (word for word, condition in lost_to.items() if condition not in held)
    return {*kept, *(word for each in effects for word in each.effect.words.split())}


def beast(held: Mapping[str, Lasting]) -> tuple[str, Monster] | None:
    """The effect that gives the creature a beast's shape, by key, and the beast."""
    for key, each in sorted(held.items()):
        if each.beast and (monster := library.find(each.beast, Monster, each.homebrew)):
            return key, monster
    return None
