"""Asking the others: taking a side on a motion, withdrawing one, and disputes."""

from typing import Annotated

from pydantic import Field

from games import limits
from games.engine.people import Party
from games.engine.refusal import Refusal
from games.engine.text import Line, listing
from games.table.commit.action import AlreadySo
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.campaign.selectors.state import Facts
from guild.headquarters.rules.motions import MotionFacts, judge, jury
from guild.models import Motion

MOST_MOTIONS = 40
RULINGS = {True: "Yes.", False: "No."}


def raise_motion(context: GuildContext, kind: str, subject: str, **fields: object) -> None:
    if len(context.facts.motions) >= MOST_MOTIONS:
        raise Refusal(f"{MOST_MOTIONS} questions are open already. Settle or withdraw one first.")
    Motion.objects.create(
        guild_id=context.facts.id,
        number=context.number,
        kind=kind,
        subject=subject,
        seat=context.seat,
        **fields,
    )


def motion_of(context: GuildContext, number: int, *kinds: str) -> MotionFacts:
    for motion in context.facts.motions:
        if motion.number == number and motion.kind in kinds:
            return motion
    raise Refusal("That has already been settled or withdrawn.")


def settle(context: GuildContext, motion: MotionFacts) -> None:
    Motion.objects.filter(guild=context.facts.id, number=motion.number).delete()


def last_gm(facts: Facts) -> int | None:
    return facts.adventure.gm if facts.adventure else None


def may_withdraw(motion: MotionFacts, seat: int | None, party: Party) -> bool:
    # The chair cannot throw out a dispute that concerns them.
    return seat == motion.seat or (seat == party.chair and seat not in motion.involved)


def may_count(dispute: MotionFacts, seat: int | None, facts: Facts, party: Party) -> bool:
    deciders = jury(dispute, party, last_gm(facts))
    return len(deciders) > 1 and seat in deciders


def _decide(context: GuildContext, dispute: MotionFacts) -> None:
    gm = last_gm(context.facts)
    deciders = set(jury(dispute, context.party, gm))
    ayes, noes = len(deciders.intersection(dispute.ayes)), len(deciders.intersection(dispute.noes))
    upheld, how = ayes > noes, f"The vote was {ayes} for and {noes} against."
    if ayes == noes:
        upheld = context.dice.one(6, "the tie").value > 3
        how += " A die broke the tie: 4 or more is yes."
    elif (alone := judge(dispute, context.party, gm)) is not None:
        how = f"{context.party.name(alone)} ruled, as the latest GM."
    settle(context, dispute)
    context.say(
        dispute.subject,
        verdict=RULINGS[upheld],
        notes=[how],
        concerns=(dispute.seat, *dispute.involved),
    )


class RaiseDispute(GuildAction):
    op = "hq.dispute"

    question: Line
    # The seats whose characters it concerns.
    involved: Annotated[list[Number], Field(max_length=limits.SEATS)] = Field(default_factory=list)

    def apply(self, context: GuildContext) -> None:
        seats = tuple(sorted(set(self.involved)))
        names = listing(context.party.person(seat).name for seat in seats)
        raise_motion(context, "dispute", self.question, involved=seats)
        notes = [f"It concerns {names}."] if names else []
        raised = MotionFacts(
            context.number, "dispute", self.question, context.seat, None, seats, (), ()
        )
        deciders = jury(raised, context.party, last_gm(context.facts))
        told = f"{context.name} raises a dispute: {self.question}"
        context.say(told, notes=notes, concerns=(*seats, *deciders))


class TakeSide(GuildAction):
    op = "hq.side"

    motion: Number
    # With neither, they abstain.
    agrees: bool | None

    def apply(self, context: GuildContext) -> None:
        motion = motion_of(context, self.motion, "upgrade", "dispute")
        deciders = jury(motion, context.party, last_gm(context.facts))
        if motion.kind == "dispute" and context.seat not in deciders:
            raise Refusal(f"That is for {listing(map(context.party.name, deciders))} to decide.")
        if motion.stance(context.seat) is self.agrees:
            raise AlreadySo
        ayes, noes = (
            (
                *(seat for seat in side if seat != context.seat),
                *[context.seat] * (self.agrees is stance),
            )
            for side, stance in ((motion.ayes, True), (motion.noes, False))
        )
        if motion.kind == "dispute" and set(deciders) <= {*ayes, *noes}:
            _decide(context, motion._replace(ayes=ayes, noes=noes))
            return
        row = Motion.objects.filter(guild=context.facts.id, number=motion.number)
        row.update(ayes=ayes, noes=noes)


class CountVotes(GuildAction):
    op = "hq.count"

    motion: Number

    def apply(self, context: GuildContext) -> None:
        dispute = motion_of(context, self.motion, "dispute")
        if not may_count(dispute, context.seat, context.facts, context.party):
            raise Refusal("Only somebody with a vote on it can call the count.")
        _decide(context, dispute)


class Withdraw(GuildAction):
    op = "hq.withdraw"

    motion: Number

    def apply(self, context: GuildContext) -> None:
        motion = motion_of(context, self.motion, "upgrade", "dispute", "loan")
        if not may_withdraw(motion, context.seat, context.party):
            raise Refusal(
                f"{context.party.name(motion.seat)} raised that, so it is theirs to drop."
            )
        settle(context, motion)
        subject = motion.subject
        if motion.kind == "upgrade":
            subject = context.facts.house.plan.upgrade(subject).title
        what = {"upgrade": "proposal", "loan": "request to the Vault"}.get(motion.kind, motion.kind)
        context.say(f"{context.name} drops the {what}: {subject}")
