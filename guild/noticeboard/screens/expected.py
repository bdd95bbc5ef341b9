"""Whom a job's fights are measured against before the party has set out, and how they come out."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.text import listing
from games.stories.rules.collection import OutlineRef
from games.table.commit.snapshot import Snapshot
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.sharing import by_identity
from guild.campaign.selectors.state import CharacterState, guild_of
from guild.noticeboard.rules import difficulty, scaling
from guild.noticeboard.rules.difficulty import Party
from guild.noticeboard.rules.outline import JobCard, JobOutline
from guild.noticeboard.rules.threats import threat_of
from guild.noticeboard.screens.gauge import Gauge, Peril, gauge, perils, squad_line


class Expected(NamedTuple):
    party: Party
    whom: str


class SceneRow(NamedTuple):
    title: str
    gauge: Gauge | None
    perils: tuple[Peril, ...]


def rosters(snapshot: Snapshot, gm: int | None) -> dict[str, tuple[CharacterState, ...]]:
    """The other players' characters, by their player's name."""
    guild, ring = guild_of(snapshot), snapshot.table.party.ring
    return {each.name: guild.rosters[each.seat] for each in ring if each.seat != gm}


_adventurer = by_identity(difficulty.adventurer)


def expected(
    snapshot: Snapshot, gm: int | None, ref: OutlineRef | None, outline: JobOutline
) -> Expected:
    """Those picked for it; or else who is likely to come, rested; or else a typical party."""
    guild, adventure = guild_of(snapshot), guild_of(snapshot).adventure
    gathering = adventure and guild.phase == Phase.BRIEFING and adventure.outline_for(gm) == ref
    if adventure and gathering and adventure.party:
        sent = (guild.characters[each.character].sheet for each in adventure.party)
        return Expected(tuple(map(_adventurer, sent)), "those picked so far")
    others = [roster for roster in rosters(snapshot, gm).values() if roster]
    ticked = [each for roster in others for each in roster if each.name in outline.likely]
    coming = ticked or [max(roster, key=lambda each: each.sheet.level) for roster in others]
    if not coming:
        rating = outline.briefing.rating
        return Expected(difficulty.usual_party(rating), f"four characters of level {rating}")
    party = (_adventurer(each.sheet) for each in coming)
    rested = tuple(each._replace(hp=each.max_hp) for each in party)
    return Expected(rested, listing(each.name for each in coming))


@memoised
def scene_rows(outline: JobOutline, party: Party, homebrew: dict[str, str]) -> tuple[SceneRow, ...]:
    rows = []
    for place, card in enumerate(outline.scenes, 1):
        squads = difficulty.squads_of(card.foes, homebrew)
        likely = (each for each in perils(squads, party, card.traps) if not each.remote)
        rows.append(SceneRow(card.title or f"Scene {place}", gauge(squads, party), tuple(likely)))
    return tuple(rows)


def fight_remarks(
    card: JobCard, rating: int, against: Expected, homebrew: Mapping[str, str]
) -> list[str]:
    """How hard it is as written, and what scaling it in the field would do."""
    groups = [group for group in card.foes if threat_of(group.monster, homebrew)]
    squads = difficulty.squads_of(groups, homebrew)
    if (fight := gauge(squads, against.party)) is None:
        return []
    remarks = [f"{fight.band} for {against.whom}. {fight.cost}", *(p.text for p in fight.perils)]
    scaled = scaling.scaled(squads, rating, against.party)
    if scaled != squads and (eased := gauge(scaled, against.party)):
        pairs = zip(groups, scaled, strict=True)
        foes = listing(squad_line(s, group.count, hidden=False) for group, s in pairs if s.size)
        remarks.append(f"Scaled to them in the field, it would be {eased.band}: {foes}.")
    return remarks
