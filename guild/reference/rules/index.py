"""Everything in the reference, in the form that a search reads. It is built on first use."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.catalogue import SHELVES
from guild.fifth_edition.srd import CLASSES
from guild.fifth_edition.vocabulary.entries import Entry, Feature, MagicItem, Monster, Rule, Spell
from guild.reference.rules.captions import GOOD, caption
from guild.reference.rules.spelling import folded

_BUILDING = Lock()


class Hit(NamedTuple):
    key: str
    name: str
    caption: str
    # It is the guild's own.
    own: bool = False
    # Its description matched, and not its name.
    mentions: bool = False


class Indexed(NamedTuple):
    hit: Hit
    # These are folded, and each word follows a space, so that " gob" finds where one starts.
    names: tuple[str, ...]
    text: str
    classes: frozenset[str] = frozenset()
    level: int | None = None
    cr: float | None = None


def _prose(entry: Entry) -> Iterator[str]:
    yield entry.text
    for action in entry.actions:
        yield from (action.name, action.text, *(step.table for step in action.steps))
    for trait in entry.traits if isinstance(entry, Monster) else ():
        yield from (trait.name, trait.text)


def _classes(entry: Entry) -> frozenset[str]:
    if isinstance(entry, Feature):
        parents = (n for n, c in CLASSES.items() if entry.owner in (a.name for a in c.archetypes))
        return frozenset((entry.owner, *parents))
    return frozenset(entry.classes if isinstance(entry, Spell) else ())


def _indexed(key: str, entry: Entry, own: bool) -> Indexed:
    hit = Hit(key, entry.name, caption(key, entry), own)
    aliases = entry.aliases if isinstance(entry, MagicItem | Rule) else ()
    return Indexed(
        hit,
        names=tuple(f" {folded(name)}" for name in (entry.name, *aliases)),
        text=f" {folded(' '.join((entry.name, hit.caption, *_prose(entry))))}",
        classes=_classes(entry),
        level=entry.level if isinstance(entry, Spell | Feature) else None,
        cr=entry.cr if isinstance(entry, Monster) else None,
    )


@cache
def _standard(kind: str) -> tuple[Indexed, ...]:
    if kind != GOOD:
        return tuple(_indexed(key, entry, False) for key, entry in library.every(kind, Entry))
    return tuple(
        Indexed(
            Hit(f"{GOOD}:{key}", good.name, f"Equipment: {shelf.lower()}"),
            names=(f" {folded(good.name)}",),
            text=f" {folded(f'{good.name} {shelf}')}",
        )
        for shelf, goods in SHELVES.items()
        for key, good in goods.items()
    )


@lru_cache(maxsize=2048)
def _own(key: str, json: str) -> Indexed | None:
    entry = library.find(key, Entry, {key: json})
    return _indexed(key, entry, True) if entry else None


def own(homebrew: Mapping[str, str]) -> list[Indexed]:
    return [each for key, json in homebrew.items() if (each := _own(key, json))]


def of_kind(kind: str, homebrew: Mapping[str, str]) -> list[Indexed]:
    # Several phones may ask first at once, and only one of them need read the files.
    with _BUILDING:
        standard = _standard(kind)
    return [
        *own({k: json for k, json in homebrew.items() if library.kind_of(k) == kind}),
        *standard,
    ]
