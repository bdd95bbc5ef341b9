"""The front of a player's sheet: whatever is one tap away."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.regions import Leaf
from guild.fifth_edition import story
from guild.job.rules.moves.supplies import Use, charm_error
from guild.job.rules.state import Member
from guild.job.screens.character import Character
from guild.sheet.screens.pack import Thing
from guild.sheet.screens.parts import LastWordsView, Magic, Pool


class ResponsibilityRow(NamedTuple):
    name: str
    paid_if: str
    bonus: int


class SuppliesView(NamedTuple):
    character: int
    things: tuple[Thing, ...]


class MagicView(NamedTuple):
    character: int
    magic: Magic | None
    has_charm: bool
    charm_worn: bool


class CountersView(NamedTuple):
    character: int
    counters: tuple[Pool, ...]


class FallenView(NamedTuple):
    dead: bool


def responsibility_rows(member: Member) -> tuple[ResponsibilityRow, ...]:
    return tuple(
        ResponsibilityRow(responsibility.name, responsibility.paid_if, responsibility.bonus)
        for responsibility in member.duties
    )


def responsibilities(character: Character) -> Leaf:
    rows = responsibility_rows(character.member)
    return Leaf(
        f"c{character.number}-responsibilities", "guild/job/field.html:responsibilities", rows
    )


def last_words(character: Character) -> tuple[Leaf, ...]:
    if story.last_words_error(character.sheet):
        return ()
    view = LastWordsView(character.number, character.name, character.member.last_words)
    return (Leaf(f"c{character.number}-last_words", "guild/job/field.html:last_words", view),)


def front(character: Character) -> Iterator[Leaf]:
    number, member = character.number, character.member
    if not character.in_play:
        fallen = FallenView(dead=character.sheet.fate == "dead")
        yield Leaf(f"c{number}-fallen", "guild/job/field.html:fallen", fallen)
        yield from last_words(character)
    if Use.is_able(member):
        supplies = SuppliesView(number, character.supplies)
        magic = MagicView(number, character.magic, not charm_error(member), member.charm_worn)
        counters = CountersView(number, character.counters)
        yield Leaf(f"c{number}-supplies", "guild/job/field.html:supplies", supplies)
        yield Leaf(f"c{number}-magic", "guild/job/field.html:magic", magic)
        yield Leaf(f"c{number}-counters", "guild/job/field.html:counters", counters)
