"""The party's containers. What is stowed stays on its owner's sheet."""

from guild.fifth_edition import slots
from guild.job.rules.state import Job


def room_in(job: Job, container: str) -> int:
    inside = (
        item
        for member in job.members.values()
        for item in member.sheet.items.values()
        if item.container == container
    )
    return job.containers[container] - slots.bulk(inside)
