"""How much of the library the app resolves. Run as a module, it prints the manual's table."""

from collections import Counter

from guild.fifth_edition import library
from guild.fifth_edition.vocabulary.entries import Feature, MagicItem, Monster, Spell

WHOLLY, NOTED, LEFT = "Resolved wholly", "Resolved, with a note", "Left to the table"
# Who does one part of a rule.
APP, TABLE = "app", "table"


def _of_step(entry, step, followed):
    effect = step.effect
    if step.model_copy(update={"effect": None}).acts and (step.does != "end" or step.rolls):
        yield APP
    if step.table:
        yield TABLE
    if effect and (effect.conditions or effect.modifiers or effect.beast or effect.words):
        yield APP
    elif effect and not effect.grants:
        # A mere timer or marker.
        yield TABLE
    for key in effect.grants if effect else ():
        if key not in followed:
            yield from _of_action(entry, entry.action[key], {*followed, key})


def _of_action(entry, action, followed=frozenset()):
    parts = {part for step in action.steps for part in _of_step(entry, step, followed)}
    parts |= {APP} if action.changes or action.slot else set()
    if action.spell:
        parts |= _of_entry(library.find(action.spell, Spell))
    for key in action.sequence:
        parts |= _of_action(entry, entry.action[key], followed) if key in entry.action else {APP}
    return parts or (set() if action.does == "end" else {TABLE})


def _of_entry(entry):
    parts = {part for each in entry.actions if not each.granted for part in _of_action(entry, each)}
    parts |= {APP} if entry.modifiers else set()
    if isinstance(entry, MagicItem) and (entry.bonus or entry.light):
        parts.add(APP)
    if isinstance(entry, MagicItem) and entry.kind == "scroll":
        # It is as resolved as whatever spell is on it.
        parts |= {APP, TABLE}
    if isinstance(entry, Feature):
        choice = entry.choice
        if choice and choice.of == "options":
            group = (f for _, f in library.every("feature", Feature) if f.group == choice.group)
            parts |= {part for option in group for part in _of_entry(option)}
        elif choice or entry.spells or entry.listed or entry.skills or entry.built_in:
            parts.add(APP)
    return parts or {TABLE}


def extent(entry, action=None):
    """Of an entry or one of its actions, with all that it grants, casts or sets in sequence."""
    parts = _of_action(entry, action) if action else _of_entry(entry)
    return LEFT if APP not in parts else NOTED if TABLE in parts else WHOLLY


def counts():
    """By row of the table, and then by extent."""
    spells = [each for _, each in library.every("spell", Spell)]
    features = [each for _, each in library.every("feature", Feature)]
    monsters = [each for _, each in library.every("monster", Monster)]
    items = dict(library.every("item", MagicItem))
    parents = {each.sort_of for each in items.values()}
    rows = {
        "Spells": map(extent, spells),
        "Spells of level 5 or below": (extent(each) for each in spells if each.level <= 5),
        "Monster actions": (extent(m, a) for m in monsters for a in m.actions if not a.granted),
        "Features": map(extent, features),
        "Features to level 10": (extent(each) for each in features if each.level <= 10),
        "Magic items": (extent(each) for key, each in items.items() if key not in parents),
    }
    return {name: Counter(found) for name, found in rows.items()}


def table():
    columns = (WHOLLY, NOTED, LEFT)
    rows = [("Kind", "In all", *columns), ("---", *["---:"] * 4)]
    for name, found in counts().items():
        rows.append((name, *(f"{n:,}" for n in (found.total(), *(found[c] for c in columns)))))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    print(table())  # noqa: T201
