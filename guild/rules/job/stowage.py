"""The party's containers. What is stowed stays on its owner's sheet."""

from guild.rules.job.state import Job
from guild.rules.sheet import slots


def room_in(job: Job, container: str) -> int:
    inside = (
        item
        for member in job.members.values()
        for item in member.sheet.items.values()
        if item.container == container
    )
    return job.containers[container] - slots.bulk(inside)
