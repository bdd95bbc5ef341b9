"""The guild's adventures, told briefly, and its fortunes as charts."""

from collections import Counter
from typing import NamedTuple

from games.engine.people import Party, Viewer
from games.engine.regions import Leaf, Region
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.names import PastNames
from guild.campaign.selectors.state import facts_of
from guild.headquarters.screens.tabs import Query, link, number_in
from guild.headquarters.selectors.lookups import fortunes
from guild.ledger.rules.charts import chart
from guild.ledger.selectors import history
from guild.ledger.selectors.history import Episode, Veteran

PAGE = 10


class EpisodeView(NamedTuple):
    number: int
    title: str
    client: str
    summary: str
    rating: int
    gm: str
    outcome: str
    tone: str
    evenings: int
    # Each with their player's name, and what the payout gave them.
    party: tuple[tuple[Veteran, str, int], ...]
    loot: tuple[str, ...]
    gold: int
    # None until it is paid for.
    points: int | None


def _outcome(episode: Episode) -> tuple[str, str]:
    if episode.paid is None:
        return "Under way", "plain"
    if not episode.report.succeeded:
        return "Failed", "bad"
    return ("Done", "good") if episode.report.client_pays else ("Done, but unpaid", "mixed")


def _episode_view(episode: Episode, past: PastNames) -> EpisodeView:
    briefing, report, paid = episode.briefing, episode.report, episode.paid
    earned: Counter[int] = Counter()
    for line in paid.payout.lines if paid else ():
        if line.kind in ("wage", "loot", "bonus", "forfeit"):
            earned[line.character] += line.amount
    made, names = (paid.made, paid.names) if paid else (None, {})
    party = (
        each._replace(name=names[each.character].name) if each.character in names else each
        for each in episode.party
    )
    return EpisodeView(
        episode.number,
        briefing.title,
        briefing.client,
        briefing.summary,
        briefing.rating,
        past.player(episode.gm, made),
        *_outcome(episode),
        evenings=report.evenings,
        party=tuple((each, past.player(each.seat, made), earned[each.character]) for each in party),
        loot=tuple(each.name for each in report.loot.values() if each.handed_in),
        gold=report.gold,
        points=paid.payout.points if paid else None,
    )


def episode_views(guild_id: int, party: Party, first: int, last: int) -> list[EpisodeView]:
    """Oldest first, each with the names that it was paid under."""
    found = history.episodes(guild_id, first, last)
    past = PastNames(guild_id, party, (each.paid.made for each in found if each.paid))
    return [_episode_view(each, past) for each in found]


def adventures(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    facts = facts_of(snapshot)
    last = min(number_in(query, "to") or facts.adventures, facts.adventures)
    found = reversed(episode_views(facts.id, snapshot.table.party, last - PAGE + 1, last))
    links = not viewer.is_screen
    cards = (
        Leaf(
            f"hq-episode-{each.number}",
            "guild/ledger/chronicle.html:card",
            (each, links),
        )
        for each in found
    )
    newer = link(tab="adventures", to=last + PAGE) if last < facts.adventures else ""
    older = link(tab="adventures", to=last - PAGE) if last > PAGE else ""
    foot = (bool(last), links, newer, older)
    return (*cards, Leaf("hq-episodes-foot", "guild/ledger/chronicle.html:foot", foot))


def charts(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    facts = facts_of(snapshot)
    past = history.milestones(facts.id, facts.adventures)
    if not past:
        soon = "The charts begin when the first party sets out."
        return (Leaf("hq-charts", "guild/headquarters/parts.html:empty", soon),)
    figures = [*past.values(), fortunes(facts, snapshot.table.party)]
    times = [*past, max(past) + 1]
    wealth, reputation, best, mean = zip(*figures, strict=True)
    drawn = (
        chart("Wealth", times, {"Tokens held": wealth}),
        chart("Levels", times, {"Highest": best, "Average": mean}),
        chart("Reputation", times, {"Points ever earned": reputation}),
    )
    rows = tuple(zip([*map(str, past), "Now"], figures, strict=True))
    return (
        Leaf("hq-charts", "guild/ledger/charts.html:charts", (drawn, rows, not viewer.is_screen)),
    )
