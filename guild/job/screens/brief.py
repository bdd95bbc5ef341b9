"""The job in brief: who it is for, what was brought along, and what has been recovered."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.memo import memoised
from guild.fifth_edition.model import Item
from guild.job.rules import handover
from guild.job.rules.containers import room_left
from guild.job.rules.state import Job
from guild.job.screens.character import Character


class PerkRow(NamedTuple):
    name: str
    text: str


class ContainerRow(NamedTuple):
    name: str
    free: int
    slots: int


class ValuableRow(NamedTuple):
    name: str
    gold: int
    holder: str


class LeftOffRow(NamedTuple):
    evening: int
    note: str


class BriefView(NamedTuple):
    title: str
    client: str
    summary: str
    evening: int
    perks: tuple[PerkRow, ...]
    containers: tuple[ContainerRow, ...]
    valuables: tuple[ValuableRow, ...]
    gold: int
    left_off: tuple[LeftOffRow, ...]


def brief_of(job: Job, characters: Iterable[Character]) -> BriefView:
    found = tuple(row for each in characters for row in _valuables(each.number, each))
    return BriefView(
        job.title,
        job.client,
        job.summary,
        job.evening,
        tuple(PerkRow(perk.name, perk.text) for perk in job.perks),
        _containers(job.containers, [member.sheet.items for member in job.members.values()]),
        found,
        sum(each.gold for each in found),
        tuple(LeftOffRow(evening, note) for evening, note in sorted(job.left_off.items()) if note),
    )


@memoised
def _containers(sizes: dict[str, int], packs: list[dict[str, Item]]) -> tuple[ContainerRow, ...]:
    rooms = room_left(sizes, packs)
    return tuple(ContainerRow(name, rooms[name], most) for name, most in sorted(sizes.items()))


@memoised
def _valuables(number: int, character: Character) -> tuple[ValuableRow, ...]:
    held = handover.valuables_of(number, character.sheet)
    return tuple(ValuableRow(each.name, each.gold, character.name) for each in held)
