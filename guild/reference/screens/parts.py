"""An entry's actions and traits as they are shown: what each costs, does, and leaves undone."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from guild.fifth_edition import phrases, summaries
from guild.fifth_edition.phrases import capitalised, figure
from guild.fifth_edition.vocabulary.actions import Action, Recharge
from guild.fifth_edition.vocabulary.entries import Entry, Monster, Trait
from guild.fifth_edition.vocabulary.formulas import Values
from guild.fifth_edition.vocabulary.words import TRIGGERS, subjects

TIMES = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
    "free": "no action",
    "long": "longer than a turn",
}
RECHARGES = {
    "turn": "each turn",
    "short": "per short rest",
    "dawn": "each day",
    "long": "per long rest",
    "never": "in all",
    "4-6": "recharge 4–6",
    "5-6": "recharge 5–6",
    "6": "recharge 6",
}


class Part(NamedTuple):
    # An action's key in its entry. A trait has none.
    key: str
    name: str
    # Its time, reach, uses and trigger.
    terms: str
    # What the app does with it. Empty if it is all left to the table.
    summary: str
    text: str
    table: tuple[str, ...] = ()


def uses(formula: str, recharge: Recharge, values: Values) -> str:
    """Return "3 per long rest" or "recharge 5–6"."""
    times, when = figure(formula, values), RECHARGES[recharge]
    if recharge[0].isdigit():
        return when if times == "1" else f"{times} uses, {when}"
    return f"{times} {when}"


def _terms(
    action: Action, entry: Entry, values: Values, homebrew: Mapping[str, str]
) -> Iterator[str]:
    # A stat block's headings say these.
    headed = isinstance(entry, Monster) and action.time != "long"
    yield TIMES[action.time] if action.time and not headed else ""
    if action.trigger:
        when = " or ".join(TRIGGERS[each] for each in sorted(subjects(action.trigger)))
        only = phrases.circumstances(action.trigger, skip=1)
        yield f"when {when}" + (f" ({only})" if only else "")
    yield "while its effect lasts" if action.granted else ""
    yield action.range
    if (targets := figure(action.targets or "1", values)) not in ("0", "1"):
        yield f"up to {targets} targets"
    yield uses(action.uses, action.recharge, values) if action.uses else ""
    cost = figure(action.cost or "1", values)
    if action.spends:
        own = entry.action.get(action.spends)
        pool = own.name if own else summaries.name_of(action.spends, homebrew)
        yield f"costs {cost} of {pool}"
    elif cost != "1":
        yield f"costs {cost}"


def of_action(action: Action, entry: Entry, values: Values, homebrew: Mapping[str, str]) -> Part:
    terms = " · ".join(filter(None, _terms(action, entry, values, homebrew)))
    notes = tuple(dict.fromkeys(step.table for step in action.steps if step.table))
    summary = summaries.summary(action, values, homebrew)
    return Part(action.key, action.name, capitalised(terms), summary, action.text, notes)


def of_trait(trait: Trait) -> Part:
    return Part("", trait.name, "", capitalised(summaries.changes(trait.modifiers, {})), trait.text)
