"""One thing that a creature could do, made from an action of some entry."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal, NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.attacks import Attack
from guild.fifth_edition.effects import Running
from guild.fifth_edition.modifiers import NO_VALUES, NO_WORDS
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.pools import Pool
from guild.fifth_edition.vocabulary.actions import Action, Time
from guild.fifth_edition.vocabulary.entries import Entry, MagicItem, Monster, Spell
from guild.fifth_edition.vocabulary.formulas import Values

Kind = Literal["weapon", "spell", "feature", "item", "monster", "effect", "basic"]


class Option(NamedTuple):
    key: str
    kind: Kind
    name: str
    time: Time
    # What happens, and the entry that says so.
    action: Action
    entry: Entry
    entry_key: str
    # The action that says what it costs. It differs where an item or a feature casts a spell.
    price: Action
    homebrew: Mapping[str, str] = library.NONE
    own: Values = NO_VALUES
    ability: Ability | None = None
    words: frozenset[str] = NO_WORDS
    pool: Pool | None = None
    # A spell that is cast with a slot; that may be cast as a ritual; or both.
    slotted: bool = False
    ritual: bool = False
    # The key of the item that it uses, and whether one is gone afterwards.
    item: str = ""
    consumes: bool = False
    attack: Attack | None = None
    # The effect that grants it.
    granted_by: Running | None = None

    @property
    def spell(self) -> Spell | None:
        """The spell that using it casts."""
        return self.entry if isinstance(self.entry, Spell) and not self.granted_by else None

    @property
    def trigger(self) -> str:
        return self.price.trigger or self.action.trigger

    @property
    def text(self) -> str:
        return self.action.text or ("" if isinstance(self.entry, Monster) else self.entry.text)


@cache
def _plain() -> Action:
    return Action(aim="self")


def _actions(entry: Entry) -> tuple[Action, ...]:
    """One that the app cannot resolve can still be used, if there is anything to spend."""
    own = tuple(action for action in entry.actions if not action.granted)
    spent = isinstance(entry, Spell) or (isinstance(entry, MagicItem) and entry.consumed)
    return own or ((_plain(),) if spent or (entry.uses and not entry.modifiers) else ())


def words_of(entry: Entry, key: str, action: Action) -> frozenset[str]:
    words = set(action.words.split())
    if isinstance(entry, Spell):
        words |= {"magic", "magical", entry.school, key.partition(":")[2]}
        words |= {"spell", *["cantrip"] * (entry.level == 0)} if "weapon" not in words else set()
    elif isinstance(entry, MagicItem) or not words.isdisjoint({"spell", "magic"}):
        words |= {"magic", "magical"}
    if isinstance(entry, Monster) and action.attack and "spell" not in words:
        words.add("weapon")
    return frozenset(words)


def from_action(kind: Kind, prefix: str, key: str, entry: Entry, action: Action) -> Option:
    name = action.name or entry.name
    if action.name and isinstance(entry, Spell | MagicItem) and action.name != entry.name:
        name = f"{entry.name}: {action.name}"
    time = action.time or (entry.time if isinstance(entry, Spell) else "action")
    whole = f"{prefix}/{action.key}" if action.key else prefix
    words = words_of(entry, key, action)
    return Option(whole, kind, name, time, action, entry, key, action, words=words)


def of_spell(prefix: str, key: str, spell: Spell) -> Iterator[Option]:
    for action in _actions(spell):
        yield from_action("spell", prefix, key, spell, action)


def expanded(option: Option, casting: Ability | None) -> Iterator[Option]:
    """An action that casts a spell stands for each way of casting it."""
    price = option.action
    spell = library.find(price.spell, Spell, option.homebrew) if price.spell else None
    if spell is None:
        yield option
        return
    fixed = {"dc": price.dc, "to_hit": price.to_hit}
    own = {name: int(value) for name, value in fixed.items() if value.isdecimal()}
    source = option.name.removesuffix(f": {spell.name}")
    ways = list(of_spell(option.key, price.spell, spell))
    if price.aim == "self":
        ways = [each for each in ways if each.action.aim != "foe"] or ways
    for inner in ways:
        only_self = price.aim == "self" and inner.action.aim == "ally"
        yield option._replace(
            key=inner.key,
            name=inner.name if source == spell.name else f"{inner.name} ({source})",
            time=price.time or inner.time,
            action=inner.action.model_copy(update={"aim": "self"}) if only_self else inner.action,
            entry=spell,
            entry_key=price.spell,
            own={**option.own, **own},
            ability=option.ability or casting,
            words=inner.words,
        )


def pool_for(found: Mapping[str, Pool], key: str, action: Action) -> Pool | None:
    if action.uses:
        return found.get(f"{key}/{action.key}")
    if action.spends:
        return found.get(action.spends if ":" in action.spends else f"{key}/{action.spends}")
    return found.get(key)


def of_entry(
    kind: Kind, prefix: str, key: str, entry: Entry, found: Mapping[str, Pool]
) -> Iterator[Option]:
    for action in _actions(entry):
        pool = pool_for(found, key, action)
        # With no uses at this level, or without the feature whose uses it spends, it is not had.
        if pool.most if pool else not action.spends:
            yield from_action(kind, prefix, key, entry, action)._replace(pool=pool)
