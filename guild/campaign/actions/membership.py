"""Keep the guild in line with the table's seats."""

from games.engine.people import Party
from games.table.commit.action import ActionContext
from guild.adventure.actions.party import follow_the_seats
from guild.campaign.actions.context import GuildContext
from guild.campaign.rules.phases import Phase
from guild.models import Guild, Member
from guild.roster.actions import drafting


def found(context: ActionContext) -> None:
    guild = Guild.objects.create(table_id=context.table_id)
    Member.objects.create(guild=guild, seat=context.party.chair, position=0)


def reseat(context: GuildContext, party: Party) -> None:
    """A leaver's roster and tokens stay as they are, in case they come back."""
    context.note_renames(party)
    guild = context.guild
    # A newcomer waits their turn behind everyone who has not run the latest adventure.
    Member.objects.bulk_create(
        Member(guild_id=guild.id, seat=seat, position=seat, last_ran=max(0, guild.adventures - 1))
        for seat in party.seated
        if seat not in guild.rosters
    )
    if guild.draft and guild.drafting:
        drafting.record(guild.draft, guild.draft.state.picks, party)
    if guild.adventure and guild.phase == Phase.BRIEFING:
        follow_the_seats(context, guild.adventure, party, party.chair != context.party.chair)
