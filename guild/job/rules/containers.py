"""The party's containers. What is stowed stays on its owner's sheet."""

from collections.abc import Iterable, Mapping

from guild.fifth_edition import slots
from guild.fifth_edition.model import Item
from guild.job.rules.state import Job


def room_left(sizes: Mapping[str, int], packs: Iterable[Mapping[str, Item]]) -> dict[str, int]:
    stowed = [item for pack in packs for item in pack.values() if item.container]
    return {
        name: size - slots.bulk(item for item in stowed if item.container == name)
        for name, size in sizes.items()
    }


def room_in(job: Job, container: str) -> int:
    packs = (member.sheet.items for member in job.members.values())
    return room_left({container: job.containers[container]}, packs)[container]
