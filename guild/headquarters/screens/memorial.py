"""The dead. They are listed whether or not the Memorial is built."""

from typing import NamedTuple

from django.db.models import Q

from games.engine.people import Viewer
from games.engine.regions import Leaf, Region
from games.table.commit.snapshot import Snapshot
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.debriefing import Paid
from guild.campaign.selectors import loading
from guild.campaign.selectors.names import PastNames
from guild.campaign.selectors.state import CharacterState, guild_of
from guild.headquarters.screens.tabs import Query, link, number_in
from guild.ledger.rules import statements
from guild.ledger.rules.kinds import Topic
from guild.models import Adventure, Character, StatementLine
from guild.roster.rules.fates import Fate

PAGE = 12


class Tribute(NamedTuple):
    speaker: str
    words: str


class Stone(NamedTuple):
    number: int
    name: str
    identity: str
    player: str
    fell: str
    last_words: str
    tributes: tuple[Tribute, ...]


class Wall(NamedTuple):
    stones: tuple[Stone, ...]
    older: str
    with_links: bool


def _tributes(guild_id: int, adventures: set[int]) -> dict[int, list[Tribute]]:
    # Words said at the next briefing are posted under that adventure's number.
    lines = StatementLine.objects.filter(
        guild=guild_id,
        holder=statements.ALL,
        adventure__in=adventures | {number + 1 for number in adventures},
        topic=Topic.WORDS,
        posting__reversal=None,
    )
    said: dict[int, list[Tribute]] = {}
    for _, details in sorted(lines.values_list("number", "posting__details")):
        # A reversal has no details.
        if details.get("words"):
            said.setdefault(details["downtime"], []).append(
                Tribute(details["speaker"], details["words"])
            )
    return said


def _dead(guild_id: int, query: Query) -> list[CharacterState]:
    dead = Character.objects.filter(guild=guild_id, fate=Fate.DEAD).order_by("-left", "-number")
    left, number = number_in(query, "left"), number_in(query, "before")
    if left is not None and number is not None:
        dead = dead.filter(Q(left__lt=left) | Q(number__lt=number), left__lte=left)
    return list(loading.characters(dead[: PAGE + 1]).values())


def wall(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    guild_id, party = guild_of(snapshot).id, snapshot.table.party
    found = _dead(guild_id, query)
    dead, last = found[:PAGE], found[PAGE - 1] if len(found) > PAGE else None
    numbers = {each.left or 0 for each in dead}
    jobs = Adventure.objects.filter(guild=guild_id, number__in=numbers)
    titles, made = {}, {}
    for number, briefing, payout in jobs.values_list("number", "briefing", "payout"):
        titles[number] = f"Adventure {number}: {loading.parsed(Briefing, briefing).title}"
        if payout:
            made[number] = loading.parsed(Paid, payout).made
    past = PastNames(guild_id, party, made.values())
    tributes = _tributes(guild_id, numbers)
    stones = tuple(
        Stone(
            each.number,
            each.name,
            f"{each.sheet.ancestry} {each.sheet.calling}",
            past.player(each.seat, made.get(each.left or 0)),
            titles.get(each.left or 0, ""),
            each.last_words,
            tuple(tributes.get(each.left or 0, ())),
        )
        for each in dead
    )
    older = link(tab="memorial", left=last.left, before=last.number) if last else ""
    view = Wall(stones, older, with_links=not viewer.is_screen)
    return (Leaf("hq-memorial", "guild/headquarters/memorial.html:wall", view),)
