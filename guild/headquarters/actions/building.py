"""Proposing an upgrade, building it, and taking it down again."""

from games.engine.people import Party
from games.engine.refusal import Refusal
from games.engine.text import listing
from games.table.commit.action import AlreadySo
from guild.campaign.actions.context import GuildAction, GuildContext
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import GuildState
from guild.headquarters.actions.motions import close_motion, raise_motion
from guild.headquarters.actions.purchase import Key
from guild.headquarters.rules.house import House
from guild.headquarters.rules.motions import MotionKind, MotionState, majority
from guild.headquarters.rules.plan import Upgrade
from guild.headquarters.selectors.lookups import receipts
from guild.ledger.actions import ledger
from guild.ledger.rules import accounts
from guild.ledger.rules.accounts import Movement
from guild.ledger.rules.kinds import PostingKind
from guild.models import Built, Character, Motion, Posting
from guild.roster.rules.fates import Fate


def prerequisite_error(house: House, upgrade: Upgrade) -> str | None:
    if upgrade.key in house.built:
        return f"{upgrade.name} is already built."
    if upgrade.needs and upgrade.needs not in house.built:
        return f"Needs {house.plan.upgrade(upgrade.needs).title} first."
    return None


def proposal_for(guild: GuildState, key: str) -> MotionState | None:
    return next(
        (m for m in guild.motions if (m.kind, m.subject) == (MotionKind.UPGRADE, key)), None
    )


def vote_error(party: Party, proposal: MotionState) -> str | None:
    """Why the vote does not carry a proposal, which takes a majority and no objection."""
    if objectors := [party.name(seat) for seat in proposal.noes if seat in party.seated]:
        return f"{listing(objectors)} would rather not. Talk it over, or save the points."
    if (short := majority(party) - len(party.seated.keys() & proposal.ayes)) > 0:
        return f"Building takes most of the members: {short} more must agree."
    return None


def build_error(guild: GuildState, upgrade: Upgrade) -> str | None:
    """Why an upgrade cannot be built, whoever agrees."""
    if guild.points < upgrade.points:
        return f"That takes {upgrade.points:,} UP, and the Guild has {guild.points:,}."
    return prerequisite_error(guild.house, upgrade)


class OnUpgrade(GuildAction):
    phases = (Phase.FOUNDING, Phase.DOWNTIME, Phase.BRIEFING)

    upgrade: Key


class Propose(OnUpgrade):
    op = "hq.propose"

    def apply(self, context: GuildContext) -> None:
        house = context.guild.house
        upgrade = house.plan.upgrade(self.upgrade)
        if reason := prerequisite_error(house, upgrade):
            raise Refusal(reason)
        if proposal_for(context.guild, upgrade.key):
            raise AlreadySo
        raise_motion(context, MotionKind.UPGRADE, upgrade.key, ayes=[context.seat])
        context.say(
            f"{context.name} proposes {upgrade.title}, for {upgrade.points:,} UP.",
            concerns=context.party.seated.keys() - {context.seat},
        )


def _overruling(context: GuildContext, proposal: MotionState) -> str:
    seated = context.party.seated
    agreed = len(seated.keys() & proposal.ayes)
    objectors = listing(seated[seat].name for seat in proposal.noes if seat in seated)
    against = f", and {objectors} objected" if objectors else ""
    return f"{context.name} overruled the vote: {agreed} of {len(seated)} had agreed{against}."


class Build(OnUpgrade):
    op = "hq.build"

    # The chair builds it whatever the vote, and the journal says so.
    overrule: bool = False

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        upgrade = guild.house.plan.upgrade(self.upgrade)
        proposal = proposal_for(guild, upgrade.key)
        if proposal is None:
            unasked = "Propose it first, so that the others have their say."
            raise Refusal(prerequisite_error(guild.house, upgrade) or unasked)
        if reason := build_error(guild, upgrade):
            raise Refusal(reason)
        disputed = vote_error(context.party, proposal)
        if disputed and not (self.overrule and context.viewer.is_gm):
            raise Refusal(disputed)
        paid = Movement(accounts.POINTS, accounts.WORKS, upgrade.points)
        details = {"downtime": guild.downtime, "upgrade": upgrade.key, "price": upgrade.points}
        ledger.post(context, PostingKind.UPGRADE, f"Built {upgrade.title}", [paid], details=details)
        Built.objects.create(guild_id=guild.id, key=upgrade.key)
        close_motion(context, proposal)
        context.say(
            f"{upgrade.title}, for {upgrade.points:,} UP.",
            verdict="Built.",
            tone="good",
            notes=filter(
                None, (disputed and _overruling(context, proposal), upgrade.text, upgrade.perk)
            ),
            concerns=context.party.seated if disputed else (),
        )


def _removal_error(context: GuildContext, posting: Posting, upgrade: Upgrade) -> str | None:
    """Why an upgrade cannot be taken down.

    It reads the database and not the snapshot, because one action may reverse many postings.
    """
    guild = context.guild
    built = frozenset(Built.objects.filter(guild=guild.id).values_list("key", flat=True))
    house = House(built, plan=guild.house.plan)
    for room in house.rooms:
        if room.needs == upgrade.key:
            return f"{room.title} rests on it. Reverse that first."
    for receipt in receipts(guild):
        if upgrade.key in receipt.details.get("uses", ()):
            return f"It has been used: {receipt.reason}. Reverse that first."
    now, then = house.benefits, house.without(upgrade.key).benefits
    drafting = guild.draft and guild.draft.number > posting.entry
    if drafting and (now.pool_size, now.recruit_purse) != (then.pool_size, then.recruit_purse):
        return "A draft has been dealt with its help, and rookies are never redealt."
    if now.extra_places > then.extra_places:
        living = Character.objects.filter(guild=guild.id, fate=Fate.ALIVE)
        seats = list(living.values_list("seat", flat=True))
        crowded = max(map(seats.count, seats), default=0)
        if crowded > guild.base_roster_size + then.extra_places:
            return "A roster needs the extra place. Take back that draft pick first."
        if drafting and guild.drafting:
            return "A draft is filling its beds, and rookies are never redealt."
    return None


@ledger.undoes(PostingKind.UPGRADE)
def _take_down(context: GuildContext, posting: Posting) -> None:
    guild = context.guild
    upgrade = guild.house.plan.upgrade(posting.details["upgrade"])
    if reason := _removal_error(context, posting, upgrade):
        raise Refusal(f"{upgrade.name} has to stay. {reason}")
    Built.objects.filter(guild=guild.id, key=upgrade.key).delete()
    above = [each.key for each in guild.house.plan.upgrades.values() if each.needs == upgrade.key]
    Motion.objects.filter(guild=guild.id, kind=MotionKind.UPGRADE, subject__in=above).delete()
