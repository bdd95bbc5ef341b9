"""For the GM at a briefing: the job's scenes, and how hard each is for those picked so far."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.stories.screens.places import editor_url, newest_url
from games.table.commit.snapshot import Snapshot
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import AdventureState, GuildState, guild_of
from guild.fifth_edition import library
from guild.noticeboard.rules import difficulty
from guild.noticeboard.rules.difficulty import Party
from guild.noticeboard.rules.outline import JobOutline
from guild.noticeboard.rules.ready_made import ADVENTURES
from guild.noticeboard.screens.gauge import Gauge, Peril, gauge, perils


class SceneRow(NamedTuple):
    title: str
    gauge: Gauge | None
    perils: tuple[Peril, ...]


class PreparedView(NamedTuple):
    adventure: int
    notes: str
    scenes: tuple[SceneRow, ...]
    # Whom the fights are measured against.
    whom: str
    # The job's page, if it has scenes; and whether it is the GM's own to edit there.
    url: str
    own: bool
    newest_url: str


def party_so_far(guild: GuildState) -> Party:
    """Those who have been picked at the briefing, if there is one."""
    outings = guild.adventure.party if guild.adventure and guild.phase == Phase.BRIEFING else ()
    return tuple(difficulty.adventurer(guild.characters[each.character].sheet) for each in outings)


@memoised
def _rows(outline: JobOutline, party: Party, homebrew: dict[str, str]) -> tuple[SceneRow, ...]:
    rows = []
    for place, card in enumerate(outline.scenes, 1):
        squads = difficulty.squads_of(card.foes, homebrew)
        likely = (each for each in perils(squads, party, card.traps) if not each.remote)
        rows.append(SceneRow(card.title or f"Scene {place}", gauge(squads, party), tuple(likely)))
    return tuple(rows)


def regions(
    snapshot: Snapshot, context: ViewContext, adventure: AdventureState
) -> tuple[Region, ...]:
    seat = context.viewer.reader
    ref = adventure.outline_for(seat)
    if adventure.outline and not ref:
        return ()
    outline = ADVENTURES.find(ref, snapshot.keepsakes, seat)
    rating, sent = adventure.briefing.rating, party_so_far(guild_of(snapshot))
    party, homebrew = (
        sent or difficulty.usual_party(rating),
        library.homebrew_in(snapshot.keepsakes),
    )
    view = PreparedView(
        adventure.number,
        outline.notes if outline else "",
        _rows(outline, party, homebrew) if outline else (),
        "those picked so far" if sent else f"four characters of level {rating}",
        editor_url(context.base, ref) if ref and outline else "",
        bool(outline and ref and ref.own),
        newest_url(context.base),
    )
    return (Leaf("guild-prepared", "guild/noticeboard/briefing.html:prepared", view),)
