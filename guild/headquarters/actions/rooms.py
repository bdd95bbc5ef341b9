"""The chair says what is built: from a paper campaign, or as a correction. Nothing is charged."""

from typing import Annotated

from pydantic import Field

from games.engine.commands import Who
from games.engine.refusal import NeedsConfirmation
from games.engine.text import Line, listing
from games.table.commit.action import AlreadySo
from guild.campaign.actions.context import GuildAction, GuildContext
from guild.headquarters.actions.purchase import Key
from guild.headquarters.rules.house import House
from guild.headquarters.rules.motions import MotionKind
from guild.headquarters.selectors.lookups import receipts
from guild.ledger.actions import ledger
from guild.ledger.actions.opening import CatchingUp, OpeningChange, post_openings, typed_reputation
from guild.ledger.rules import accounts
from guild.ledger.rules.kinds import PostingKind
from guild.models import Built, Motion, Posting


def _only_in(house: House, other: House) -> dict[str, str]:
    """The titles of the rooms that the other lacks, by key."""
    return {room.key: room.title for room in house.rooms if room.key not in other.built}


def _rebuild(context: GuildContext, after: House) -> list[str]:
    """Store what is built, and return notes for the journal.

    A room whose purchase can still be reversed goes by that reversal, so no receipt outlives it.
    """
    guild, notes = context.guild, []
    gone = _only_in(guild.house, after)
    bought = [r for r in receipts(guild, kind=PostingKind.UPGRADE) if r.details["upgrade"] in gone]
    Built.objects.filter(guild=guild.id, key__in=gone).delete()
    for receipt in bought:
        ledger.reverse(context, Posting.objects.get(guild=guild.id, number=receipt.number))
        paid = (
            f"{receipt.details['price']:,} UP that it paid for {gone[receipt.details['upgrade']]}"
        )
        notes.append(f"The Guild gets back the {paid}.")
    Built.objects.bulk_create(
        Built(guild_id=guild.id, key=key) for key in _only_in(after, guild.house)
    )
    upgrades = after.plan.upgrades.values()
    moot = [each.key for each in upgrades if each.key in after.built or each.needs in gone]
    Motion.objects.filter(guild=guild.id, kind=MotionKind.UPGRADE, subject__in=moot).delete()
    if (places := after.benefits.extra_places) != guild.house.benefits.extra_places:
        notes.append(f"Each roster now holds {guild.base_roster_size + places}.")
    return notes


class MarkRoom(GuildAction):
    who = Who.GM

    upgrade: Annotated[Key, Field(title="The room")]
    built: bool

    def wanted(self, house: House) -> House:
        after = house.marked(house.plan.upgrade(self.upgrade).key, built=self.built)
        if after.built == house.built:
            raise AlreadySo
        return after


class TickRoom(CatchingUp, MarkRoom):
    op = "hq.tick_room"

    def apply(self, context: GuildContext) -> None:
        guild, after = context.guild, self.wanted(context.guild.house)
        notes = _rebuild(context, after)
        added, removed = _only_in(after, guild.house), _only_in(guild.house, after)
        rooms = listing((added or removed).values())
        reason = f"Already built: {rooms}" if added else f"Not built after all: {rooms}"
        # Points were earned on paper to pay for them, and so they count towards reputation.
        earned = 0
        if typed_reputation(guild) is None:
            earned = after.cost - ledger.balances(context)[accounts.WORKS]
            earned = max(earned, -guild.opened.get(accounts.WORKS, 0))
        details = {"added": added, "removed": removed}
        post_openings(context, OpeningChange(reason, accounts.REPUTATION, earned, None, details))
        context.say(f"{reason}.", notes=notes)


def _state_of(house: House, facility: str) -> str:
    names = [room.name for room in house.rooms if room.facility == facility]
    return names[-1] if names else house.plan.facilities[facility].start or "not built"


def _change(before: House, after: House, facility: str) -> str:
    name = before.plan.facilities[facility].name
    was, now = (_state_of(each, facility) for each in (before, after))
    return f"{name} from {'built' if was == name else was} to {'built' if now == name else now}"


class CorrectRoom(MarkRoom):
    op = "hq.correct_room"

    why: Annotated[Line, Field(title="The reason")]
    # The rooms that the sender has agreed to lose with it.
    along_with: Annotated[tuple[Key, ...], Field(max_length=100)] = ()

    def apply(self, context: GuildContext) -> None:
        house, after = context.guild.house, self.wanted(context.guild.house)
        others = {k: title for k, title in _only_in(house, after).items() if k != self.upgrade}
        if not others.keys() <= set(self.along_with):
            raise NeedsConfirmation(
                f"What rests on it would go too: {listing(others.values())}.",
                "Take them all down",
                along_with=list(others),
            )
        notes = _rebuild(context, after)
        changed = (key for key, tier in house.tiers.items() if after.tiers[key] != tier)
        what = listing(_change(house, after, key) for key in changed)
        reason = f"{context.name} set {what}: {self.why}"
        ledger.post(context, PostingKind.BY_HAND, reason, [])
        context.say(reason, notes=notes, concerns=context.party.seated)
