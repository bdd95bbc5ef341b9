"""The building: what it has, and what it could have next."""

from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Region, Stack
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.state import GuildState, guild_of
from guild.headquarters.actions.building import Propose, prerequisite_error, proposal_for
from guild.headquarters.rules.motions import MotionKind
from guild.headquarters.rules.plan import FACILITIES, Upgrade
from guild.headquarters.screens.motions import motion_cards
from guild.headquarters.screens.receipts import receipt_list
from guild.headquarters.screens.tabs import Query
from guild.headquarters.selectors.lookups import receipts
from guild.ledger.rules.kinds import PostingKind


class FacilityView(NamedTuple):
    name: str
    icon: str
    start: str
    built: tuple[Upgrade, ...]
    next: Upgrade | None
    later: tuple[Upgrade, ...]
    # What has to be built first.
    locked: str
    affordable: bool
    proposed: bool
    may_propose: bool
    # What the same points could go towards, if training has stalled.
    instead: str


def stalled(guild: GuildState) -> Upgrade | None:
    """The next Training Room, if somebody can train no further without it."""
    cap = guild.house.benefits.level_cap
    at_cap = any(each.alive and each.sheet.level >= cap for each in guild.characters.values())
    return guild.house.next_tier("training") if at_cap else None


def _facility(guild: GuildState, key: str, may_propose: bool) -> FacilityView:
    house, facility, wanted = guild.house, FACILITIES[key], stalled(guild)
    tiers = [each for each in house.plan.upgrades.values() if each.facility == key]
    upgrade, built = house.next_tier(key), house.tiers[key]
    return FacilityView(
        facility.name,
        facility.icon,
        facility.start,
        tuple(tiers[:built]),
        upgrade,
        tuple(tiers[built + 1 :]),
        locked=(upgrade and prerequisite_error(house, upgrade)) or "",
        affordable=bool(upgrade and upgrade.points <= guild.points),
        proposed=bool(upgrade and proposal_for(guild, upgrade.key)),
        may_propose=may_propose,
        instead=f"{wanted.name} is {wanted.points:,} UP" if wanted and wanted != upgrade else "",
    )


def _group(macro: str, title: str, views: dict[str, FacilityView]) -> tuple[Region, ...]:
    cards = tuple(
        Leaf(f"hq-{macro}-{key}", f"guild/headquarters/building.html:{macro}", view)
        for key, view in views.items()
    )
    heading = Leaf(f"hq-{macro}-title", "guild/headquarters/building.html:heading", title)
    return (heading, Stack(f"hq-{macro}", cards, f"grid hq-cards hq-{macro}-list")) if cards else ()


def works(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    guild, may_propose = guild_of(snapshot), Propose.why_not(snapshot, viewer) is None
    proposals = motion_cards(snapshot, viewer, MotionKind.UPGRADE)
    if viewer.is_screen:
        return proposals
    views = {key: _facility(guild, key, may_propose) for key in FACILITIES}
    ready = {key: view for key, view in views.items() if view.affordable and not view.locked}
    others = {key: view for key, view in views.items() if key not in ready}
    built = receipts(guild, kind=PostingKind.UPGRADE)
    return (
        *proposals,
        *receipt_list(snapshot, viewer, "Just built", built),
        Leaf("hq-advice", "guild/headquarters/building.html:advice", stalled(guild)),
        *_group("facility", "Within reach", ready),
        *_group("folded", "The other facilities" if ready else "To save up for", others),
    )
