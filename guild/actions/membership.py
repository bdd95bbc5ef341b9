"""Keep the guild's members in line with the table's seats."""

from games.gate.desk import Desk
from games.rules.people import Party
from guild.facts.shapes import facts_of
from guild.models import Guild, Member


def found(desk: Desk) -> None:
    guild = Guild.objects.create(table_id=desk.table_id)
    Member.objects.create(guild=guild, seat=desk.party.chair, position=0)


def reseat(desk: Desk, party: Party) -> None:
    facts = facts_of(desk.snapshot)
    # A newcomer waits their turn behind everyone who has not run the latest adventure.
    Member.objects.bulk_create(
        Member(guild_id=facts.id, seat=seat, position=seat, last_ran=max(0, facts.adventures - 1))
        for seat in party.seated
        if seat not in facts.rosters
    )
