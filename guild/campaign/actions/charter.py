"""What the group agrees about its guild. Any member may write it down."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from games import limits
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import Name, count
from games.table.actions import trust
from games.table.commit.action import AlreadySo
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions.base import row_of
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.campaign.rules.phases import BETWEEN_ADVENTURES, Phase
from guild.campaign.selectors.state import guild_of
from guild.models import Member

LARGEST_ROSTER = 6


class Rename(GuildAction):
    op = "guild.rename"

    name: Annotated[Name, Field(title="The guild’s name")]

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        return {"name": context.snapshot.table.name}

    def apply(self, context: GuildContext) -> None:
        if self.name == context.snapshot.table.name:
            raise AlreadySo
        context.update_table(name=self.name)
        context.say(f"{context.name} named the guild {self.name}.")


class Resize(GuildAction):
    op = "guild.resize"
    phases = (Phase.FOUNDING, Phase.DOWNTIME, Phase.BRIEFING)

    size: Annotated[int, Field(ge=1, le=LARGEST_ROSTER, title="The roster size")]

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if reason := super().state_error(snapshot, viewer):
            return reason
        if guild_of(snapshot).drafting:
            return "A draft is under way. Finish it before changing the roster size."
        return None

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        if self.size == guild.base_roster_size:
            raise AlreadySo
        places = self.size + guild.house.benefits.extra_places
        for person in context.party.ring:
            if (held := len(guild.rosters[person.seat])) > places:
                raise Refusal(f"{person.name} has {held} characters. Dismiss some of them first.")
        context.update_guild(roster_size=self.size)
        context.say(f"{context.name} set each roster at {count(places, 'character')}.")


class SetStipend(GuildAction):
    op = "guild.stipend"

    paid: bool

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if guild_of(snapshot).phase not in BETWEEN_ADVENTURES and not viewer.is_gm:
            return "The stipend is one of this job’s terms, so only the GM can change it now."
        return None

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        if self.paid == guild.stipend_now:
            raise AlreadySo
        context.update_guild(stipend=self.paid)
        if guild.adventure and guild.phase == Phase.DEBRIEFING:
            report = guild.adventure.report.copied()
            if report.basis:
                report.basis.stipend = self.paid
                row_of(guild.adventure).update(report=report.model_dump_json())
        context.say(f"{context.name} turned the GM’s stipend {'on' if self.paid else 'off'}.")


class ReorderGms(GuildAction):
    """Reorder the GMs. `last_ran` stays with each place, since the order is sorted by it."""

    op = "guild.move_in_line"

    seat: Number
    place: Annotated[int, Field(ge=1, le=limits.SEATS)]

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if guild_of(snapshot).founded and not trust.is_established(snapshot, viewer):
            return "You are new to the guild. Ask an established member to change the GMs’ order."
        return None

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        person, waiting = context.party.person(self.seat), guild.waiting(context.party)
        order = [seat for seat in waiting if seat != person.seat]
        order.insert(self.place - 1, person.seat)
        if order == waiting:
            raise AlreadySo
        members = list(Member.objects.filter(guild=guild.id, seat__in=order))
        for member in members:
            member.position = order.index(member.seat)
            member.last_ran = guild.member(waiting[member.position]).last_ran
        Member.objects.bulk_update(members, ["position", "last_ran"])
        context.say(f"The GMs’ order is now {', '.join(map(context.party.name, order))}.")


ACTIONS = (Rename, Resize, SetStipend, ReorderGms)
