"""Posting, amending and withdrawing a briefing."""

from collections.abc import Mapping
from typing import Annotated

from django.db.models import QuerySet
from pydantic import Field

from games.engine.commands import Who
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.table.actions import trust
from games.table.actions.chair import seat_in_chair
from games.table.commit.action import AlreadySo
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions import writing
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.pay import Rating, Tokens
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.campaign.selectors.state import AdventureFacts, Outing, facts_of
from guild.ledger.actions import ledger
from guild.models import Adventure, Posting


class AdventureAction(GuildAction):
    """It names its adventure, so that a late tap cannot land on the next one."""

    who = Who.GM

    adventure: Number

    def current(self, context: GuildContext) -> AdventureFacts:
        adventure = facts_of(context.snapshot).adventure
        if adventure is None or adventure.number != self.adventure:
            raise Refusal("That adventure is no longer the current one. Nothing was changed.")
        return adventure

    def apply(self, context: GuildContext) -> None:
        self.act(context, self.current(context))

    def act(self, context: GuildContext, adventure: AdventureFacts) -> None:
        raise NotImplementedError


def row_of(adventure: AdventureFacts) -> QuerySet[Adventure]:
    return Adventure.objects.filter(pk=adventure.id)


def outing_of(context: GuildContext, adventure: AdventureFacts, character: int) -> Outing:
    outing = adventure.outing(character)
    if outing is None:
        raise Refusal(f"{context.character(character).name} is not in the party.")
    return outing


def reverse_all(context: GuildContext, adventure: AdventureFacts, *kinds: str) -> None:
    """Reverse an adventure's postings of some kinds, newest first."""
    postings = Posting.objects.filter(guild=context.facts.id, adventure=adventure.number)
    for posting in postings.filter(kind__in=kinds).standing().order_by("-number"):
        ledger.reverse(context, posting)


class Post(writing.Authoring):
    op = "guild.post"
    phases = ("downtime",)

    # Without one, the sender's saved draft.
    briefing: Briefing | None = None
    # A member with no device runs their adventure from the chair's.
    gm: Number | None = None

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        facts, party = facts_of(snapshot), snapshot.table.party
        if busy := super().state_error(snapshot, viewer):
            return busy
        if facts.drafting:
            return "A draft is under way. Finish it before posting a job."
        if not trust.is_established(snapshot, viewer):
            return "You are new to the guild. Ask a member to vouch for you, under Invite."
        if not viewer.is_gm and viewer.seat != (due := facts.waiting(party)[0]):
            return f"It is {party.name(due)}’s turn to run a job. To swap, change the GMs’ order."
        return None

    def apply(self, context: GuildContext) -> None:
        facts = context.facts
        gm = context.party.person(self.gm or context.seat)
        if gm.seat != context.seat and gm.has_device:
            raise Refusal(f"{gm.name} has a device. Hand them the chair, and they can post it.")
        written = self.briefing or facts.member(context.seat).briefing or Briefing()
        number, rate = facts.adventures + 1, written.rate(facts.pay)
        settled = rate.model_dump(exclude={"treasure"}) | {
            "title": written.title or f"Job {number}"
        }
        briefing = written.model_copy(update=settled)
        Adventure.objects.create(
            guild_id=facts.id,
            number=number,
            gm=gm.seat,
            author=context.seat,
            title=briefing.title,
            rating=briefing.rating,
            briefing=briefing.model_dump_json(),
        )
        context.update_guild(adventures=number)
        writing.keep_draft(facts, context.seat, None)
        if not context.viewer.is_gm:
            seat_in_chair(context, context.seat)
        players = context.party.seated.keys() - {gm.seat}
        terms = f"challenge rating {briefing.rating}, for a wage of {rate.wage:,} RT"
        context.say(f"{gm.name} posted a job: {briefing.title}, {terms}.", concerns=players)


class Amend(AdventureAction):
    op = "guild.amend"
    phases = ("briefing", "job", "debriefing")

    rating: Rating | None = None
    wage: Annotated[Tokens | None, Field(title="The wage")] = None
    bonus: Annotated[Tokens | None, Field(title="The standard bonus")] = None

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        return self.current(context).briefing.model_dump(include={"rating", "wage", "bonus"})

    def act(self, context: GuildContext, adventure: AdventureFacts) -> None:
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


class Withdraw(AdventureAction):
    op = "guild.withdraw"
    # The next job to be posted takes the same number.
    turning_point = "the job was withdrawn"
    phases = ("briefing",)

    def act(self, context: GuildContext, adventure: AdventureFacts) -> None:
        facts = context.facts
        try:
            reverse_all(context, adventure, "service", "advance")
        except Refusal as refusal:
            advice = "Reverse what the advances bought, and withdraw it again."
            raise Refusal(f"The advances have to come back. {refusal} {advice}") from None
        # Format 1 did not record a job's author.
        author = row_of(adventure).values_list("author", flat=True).get() or adventure.gm
        row_of(adventure).delete()
        context.update_guild(adventures=adventure.number - 1)
        writing.hand_back(facts, author, adventure.briefing.on_default_pay(facts.pay))
        context.say(
            f"{context.name} withdrew the job: {adventure.briefing.title}.",
            notes=[f"It goes back to {context.party.name(author)}, under Prepare a job."],
            concerns=context.party.seated.keys() - {context.seat},
        )


ACTIONS = (*writing.ACTIONS, Post, Amend, Withdraw)
