"""The start and the end of copying in a paper campaign."""

from typing import Annotated

from pydantic import Field

from games.engine.commands import Who
from games.engine.people import Party, Viewer
from games.engine.refusal import NeedsConfirmation, Refusal
from games.engine.text import count, listing
from games.table.actions import trust
from games.table.commit.action import AlreadySo
from games.table.commit.snapshot import Snapshot
from guild.campaign.actions.context import GuildAction, GuildContext
from guild.campaign.rules.copying import Copying
from guild.campaign.rules.phases import BETWEEN_ADVENTURES
from guild.campaign.selectors.state import GuildState, guild_of
from guild.ledger.actions import records
from guild.models import Draft, Member, Posting

MOST_PAPER_ADVENTURES = 999


class Begin(GuildAction):
    op = "guild.catch_up"

    anyway: bool = False

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        guild = guild_of(snapshot)
        if guild.founded and not viewer.is_gm:
            return "Whoever holds the GM’s chair can bring in a paper campaign."
        if guild.phase not in BETWEEN_ADVENTURES:
            return "A paper campaign is brought in between jobs. Withdraw this one, or finish it."
        return None

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        if guild.catching_up:
            raise AlreadySo
        if guild.drafting and not self.anyway:
            question = "That ends the draft. The rookies already picked can be struck off."
            raise NeedsConfirmation(question, "End the draft", anyway=True)
        Draft.objects.filter(guild=guild.id).delete()
        context.update_guild(catching_up=True)
        context.say(
            f"{context.name} is bringing in a paper campaign. Everyone, copy in your characters.",
            concerns=context.party.seated.keys() - {context.seat} if guild.founded else (),
        )


class SayDone(GuildAction):
    op = "guild.copied"

    done: bool = True

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        asked = viewer.seat is not None and guild_of(snapshot).may_copy(viewer.seat)
        return None if asked else "Nothing is being copied in from paper."

    def apply(self, context: GuildContext) -> None:
        guild = context.guild
        if self.done == (guild.member(context.seat).copying == Copying.DONE):
            raise AlreadySo
        copying = Copying.DONE if self.done else Copying.UNASKED
        Member.objects.filter(guild=guild.id, seat=context.seat).update(copying=copying)
        what = "has no more characters" if self.done else "has more"
        context.say(f"{context.name} {what} to copy in.")


class Ending(GuildAction):
    who = Who.GM

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        return None if guild_of(snapshot).catching_up else "Nothing is being copied in from paper."


class Abandon(Ending):
    """For a group that pressed the wrong button."""

    op = "guild.not_from_paper"

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        guild = guild_of(snapshot)
        begun = guild.opened or any(each.from_paper for each in guild.characters.values())
        if reason := super().state_error(snapshot, viewer):
            return reason
        return "Some of it is in already. Finish instead." if guild.from_paper or begun else None

    def apply(self, context: GuildContext) -> None:
        context.update_guild(catching_up=False)
        Member.objects.filter(guild=context.guild.id).update(copying=Copying.UNASKED)
        context.say(f"{context.name} says that there is no paper campaign to bring in.")


def awaited(guild: GuildState, party: Party) -> list[int]:
    """Those who may have more to copy in. The chair knows about their own, and the phoneless'."""
    return [
        person.seat
        for person in party.ring
        if guild.member(person.seat).copying != Copying.DONE
        if not guild.rosters[person.seat] or (person.has_device and person.seat != party.chair)
    ]


class Finish(Ending):
    op = "guild.caught_up"

    # Without one, it stays as it is.
    adventures: Annotated[
        int | None, Field(ge=0, le=MOST_PAPER_ADVENTURES, title="The number of adventures")
    ] = None
    anyway: bool = False

    def apply(self, context: GuildContext) -> None:
        guild, party = context.guild, context.party
        late = awaited(guild, party)
        names = listing(map(party.name, late))
        if late and not self.anyway:
            question = f"{names} may have more to copy in, and can do that later. Finish anyway?"
            raise NeedsConfirmation(question, "Finish", anyway=True)
        self._count_adventures(context)
        members = Member.objects.filter(guild=guild.id, seat__in=party.seated)
        members.update(copying=Copying.DONE)
        members.filter(seat__in=late).update(copying=Copying.AWAITED)
        context.update_guild(catching_up=False, from_paper=True, founded=True)
        if not guild.founded:
            trust.establish(context, party.seated)
        records.mark_opening(context)
        context.say(
            f"{context.snapshot.table.name} is in, with "
            f"{count(len(guild.living(party)), 'character')}. "
            f"{party.name(guild.waiting(party)[0])} runs the next job.",
            tone="good",
            notes=[f"{names} can still copy characters in."] if late else [],
            concerns=party.seated.keys() - {context.seat},
        )

    def _count_adventures(self, context: GuildContext) -> None:
        """Jobs here are numbered on from them, so the count is fixed once anything has a number."""
        guild, played = context.guild, self.adventures
        if played is None or played == guild.paper_adventures:
            return
        if guild.adventure:
            raise Refusal("Jobs have been played here, and they keep their numbers.")
        if Posting.objects.filter(guild=guild.id, adventure__gt=played).exists():
            raise Refusal(
                f"The ledger has postings from after adventure {guild.paper_adventures}, "
                "so that number can only go up."
            )
        context.update_guild(adventures=played, paper_adventures=played)
        context.update_every_character(joined=played)


ACTIONS = (Begin, SayDone, Abandon, Finish)
