"""Posting, amending and withdrawing a briefing."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.models import rows
from games.stories.rules.collection import OutlineRef
from games.table.actions import trust
from games.table.actions.chair import seat_in_chair
from games.table.commit.action import AlreadySo
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions import writing
from guild.adventure.actions.base import AdventureAction, reverse_all, row_of
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.pay import Rating, Tokens
from guild.campaign.actions.context import STILL_COPYING, GuildAction, GuildContext, Number
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import guild_of
from guild.ledger.rules.kinds import PostingKind
from guild.models import Adventure, PartyMember, Responsibility
from guild.noticeboard.rules.ready_made import ADVENTURES


class PostingAJob(GuildAction):
    personal = True
    phases = (Phase.DOWNTIME,)

    # A member with no device runs their adventure from the device that holds the chair.
    gm: Number | None = None

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        guild, party = guild_of(snapshot), snapshot.table.party
        if reason := super().state_error(snapshot, viewer):
            return reason
        if guild.catching_up:
            return STILL_COPYING
        if guild.drafting:
            return "A draft is under way. Finish it before posting a job."
        if not trust.is_established(snapshot, viewer):
            return "You are new to the guild. Ask a member to vouch for you, under Invite."
        if not viewer.is_gm and viewer.seat != (due := guild.waiting(party)[0]):
            return f"It is {party.name(due)}’s turn to run a job. To swap, change the GMs’ order."
        return None

    def post(self, context: GuildContext, written: Briefing, outline: OutlineRef | None) -> None:
        guild = context.guild
        gm = context.party.person(self.gm or context.seat)
        if gm.seat != context.seat and gm.has_device:
            raise Refusal(f"{gm.name} has a device. Hand them the chair, and they can post it.")
        number, rate = guild.adventures + 1, written.rate(guild.pay)
        settled = rate.model_dump(exclude={"treasure"}) | {
            "title": written.title or f"Job {number}"
        }
        briefing = written.model_copy(update=settled)
        Adventure.objects.create(
            guild_id=guild.id,
            number=number,
            gm=gm.seat,
            author=context.seat,
            title=briefing.title,
            rating=briefing.rating,
            briefing=briefing.model_dump_json(),
            outline=outline.model_dump_json() if outline else "",
        )
        context.update_guild(adventures=number)
        if not context.viewer.is_gm:
            seat_in_chair(context, context.seat)
        players = context.party.seated.keys() - {gm.seat}
        terms = f"challenge rating {briefing.rating}, for a wage of {rate.wage:,} RT"
        context.say(f"{gm.name} posted a job: {briefing.title}, {terms}.", concerns=players)


class Post(PostingAJob, writing.Authoring):
    op = "guild.post"

    # Without one, the sender's saved draft.
    briefing: Briefing | None = None

    def apply(self, context: GuildContext) -> None:
        draft = context.guild.member(context.seat).briefing
        self.post(context, self.briefing or draft or Briefing(), None)
        writing.keep_draft(context.guild, context.seat, None)


class AmendTerms(AdventureAction):
    op = "guild.amend"
    phases = (Phase.BRIEFING, Phase.JOB, Phase.DEBRIEFING)

    rating: Rating | None = None
    wage: Annotated[Tokens | None, Field(title="The wage")] = None
    bonus: Annotated[Tokens | None, Field(title="The standard bonus")] = None

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        return self.current(context).briefing.model_dump(include={"rating", "wage", "bonus"})

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        old = adventure.briefing
        new = old.model_copy(update=self.model_dump(exclude={"adventure"}, exclude_none=True))
        names = {"rating": "challenge rating", "wage": "wage", "bonus": "standard bonus"}
        changes = [
            f"the {name} from {getattr(old, field):,} to {getattr(new, field):,}"
            for field, name in names.items()
            if getattr(old, field) != getattr(new, field)
        ]
        if not changes:
            raise AlreadySo
        row_of(adventure).update(briefing=new.model_dump_json(), rating=new.rating)
        context.say(f"{context.name} changed {', and '.join(changes)}.")


class WithdrawJob(AdventureAction):
    op = "guild.withdraw"
    # The next job to be posted takes the same number.
    turning_point = "the job was withdrawn"
    phases = (Phase.BRIEFING,)

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        guild = context.guild
        try:
            reverse_all(context, adventure, PostingKind.SERVICE, PostingKind.ADVANCE)
        except Refusal as refusal:
            advice = "Reverse what the advances bought, and withdraw it again."
            raise Refusal(f"The advances have to come back. {refusal} {advice}") from None
        author, place = adventure.author, "on the noticeboard"
        rows.delete(Responsibility, ({"holder": outing.id} for outing in adventure.party))
        rows.delete(PartyMember, [{"adventure": adventure.id}])
        rows.delete(Adventure, [{"id": adventure.id}])
        context.update_guild(adventures=adventure.number - 1)
        if not ADVENTURES.find(adventure.outline, context.snapshot.keepsakes, author):
            writing.hand_back(guild, author, adventure.briefing.on_default_pay(guild.pay))
            place = "under Prepare a job"
        context.say(
            f"{context.name} withdrew the job: {adventure.briefing.title}.",
            notes=[f"It goes back to {context.party.name(author)}, {place}."],
            concerns=context.party.seated.keys() - {context.seat},
        )


ACTIONS = (*writing.ACTIONS, Post, AmendTerms, WithdrawJob)
