"""The job in brief: who it is for, what was brought along, and what has been recovered."""

from functools import partial
from operator import attrgetter
from typing import NamedTuple

from games.engine.view_context import ViewContext
from guild.job.rules import handover
from guild.job.rules.containers import room_in
from guild.job.rules.state import Job

_READ = attrgetter("title", "client", "summary", "evening", "perks", "containers", "left_off")


class BriefView(NamedTuple):
    title: str
    client: str
    summary: str
    evening: int
    perks: tuple[tuple[str, str], ...]
    # Each one's name, its free slots and all its slots.
    containers: tuple[tuple[str, int, int], ...]
    # Each one's name, gold and holder.
    valuables: tuple[tuple[str, int, str], ...]
    gold: int
    left_off: tuple[tuple[int, str], ...]


def brief_of(job: Job, context: ViewContext) -> BriefView:
    packs = [(member.sheet.name, member.sheet.items) for member in job.members.values()]
    return context.once("job-brief", (_READ(job), packs), partial(_brief, job))


def _brief(job: Job) -> BriefView:
    found = handover.valuables(job)
    return BriefView(
        job.title,
        job.client,
        job.summary,
        job.evening,
        tuple((perk.name, perk.text) for perk in job.perks),
        tuple((name, room_in(job, name), most) for name, most in sorted(job.containers.items())),
        tuple((each.name, each.gold, job.members[each.holder].sheet.name) for each in found),
        sum(each.gold for each in found),
        tuple((evening, note) for evening, note in sorted(job.left_off.items()) if note),
    )
