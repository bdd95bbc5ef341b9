"""Ideas for a GM who is stuck, made from this table's characters, stories and chronicle."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar

from games.engine.content import Content, load
from games.engine.people import Party
from games.zero.rules import tales
from games.zero.rules.dealing import brief
from games.zero.rules.deck import filled
from games.zero.rules.state import TRAITS, Character, Zero
from games.zero.rules.world import Legend, Lore

QUOTE_LIMIT = 200
T = TypeVar("T")


class Nudges(Content):
    traits: tuple[str, ...]
    pasts: tuple[str, ...]
    weak_spots: tuple[str, ...]
    pairs: tuple[str, ...]
    stories: tuple[str, ...]
    departed: tuple[str, ...]
    legends: tuple[str, ...]
    places: tuple[str, ...]
    facts: tuple[str, ...]
    anyone: tuple[str, ...]


@cache
def nudges() -> Nudges:
    return load(Path(__file__).parents[1] / "content" / "nudges.toml", Nudges)


def ideas(
    state: Zero,
    party: Party,
    overlooked: Sequence[int],
    legends: Sequence[Legend],
    lore: Sequence[Lore],
) -> list[str]:
    """Each three are of different kinds, and start with whoever has waited longest."""
    stock, turn = nudges(), state.scene
    cast = [each for each in state.present(party) if each.in_play]
    cast = _turned(cast, turn)
    cast.sort(key=lambda each: [*overlooked, each.seat].index(each.seat))
    people = [
        {"name": each.title, "player": party.name(each.seat), "other": cast[at - 1].title}
        for at, each in enumerate(cast)
    ]
    pairs = list(zip(cast, people, strict=True))
    # So that the first idea from a trait is not about the same character as the first from a past.
    others = _turned(pairs, 1) if cast and cast[0].description else pairs
    gone = [each for each in state.everyone().values() if each.fate]
    facts = [each for each in lore if each.kind == "lore" and each.text]
    kinds: list[tuple[tuple[str, ...], Sequence[Mapping[str, str]]]] = [
        (stock.pasts, [w | {"detail": _detail(c, turn)} for c, w in pairs if c.description]),
        (stock.stories, [w | {"story": s} for c, w in pairs for s in _stories(state, party, c)]),
        (stock.traits, [w | {"trait": c.bonus[n]} for n in (0, 1) for c, w in others]),
        (stock.legends, [_legend(each, party) for each in _turned(legends, turn)[:3]]),
        (stock.pairs, _turned(people, 2) if len(people) > 1 else ()),
        (stock.departed, [{"name": c.name, "player": party.name(c.seat)} for c in gone[-3:]]),
        (stock.places, [{"place": each.name} for each in lore if each.kind == "place"][:2]),
        (stock.facts, [_fact(each) for each in facts[:2]]),
        (stock.weak_spots, [w | {"weakest": _weakest(c)} for c, w in pairs[:2]]),
    ]
    columns = [
        [filled(lines[(turn + at) % len(lines)], words) for at, words in enumerate(subjects)]
        for lines, subjects in kinds
    ]
    columns.append(_turned(stock.anyone, turn))
    return [idea for row in zip_longest(*columns) for idea in row if idea]


def _turned(items: Sequence[T], by: int) -> list[T]:
    at = by % len(items) if items else 0
    return [*items[at:], *items[:at]]


def _detail(character: Character, turn: int) -> str:
    """One sentence of a description. The last, which is usually a goal, comes first."""
    sentences = re.split(r"(?<=[.!?])\s+", character.description)
    return _quoted(sentences[-max(1, turn) % len(sentences)])


@lru_cache(maxsize=256)
def _quoted(text: str) -> str:
    short = brief(text, QUOTE_LIMIT)
    return short + "." * short[-1:].isalnum()


def _stories(state: Zero, party: Party, character: Character) -> Iterator[str]:
    """Only what everyone has heard: an idea must not give a secret away."""
    for story in tales.public_stories(state, party, character.number)[-2:]:
        yield _quoted(story.passages[-1].text)


def _legend(legend: Legend, party: Party) -> dict[str, str]:
    is_here = legend.player in [person.name for person in party.ring]
    player = legend.player if is_here else "the table"
    return {"legend": legend.name, "fate": legend.fate, "trait": legend.bonus[0], "player": player}


def _fact(lore: Lore) -> dict[str, str]:
    return {"fact": lore.name, "known": _quoted(lore.text)}


def _weakest(character: Character) -> str:
    return min(TRAITS, key=character.traits.__getitem__).title()
