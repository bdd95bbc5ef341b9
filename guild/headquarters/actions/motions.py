"""Raising a dispute, and voting on, deciding or withdrawing any motion."""

from typing import Annotated

from pydantic import Field

from games import limits
from games.engine.people import Party
from games.engine.refusal import Refusal
from games.engine.text import Line, listing
from games.table.commit.action import AlreadySo
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.campaign.selectors.state import GuildState
from guild.headquarters.rules.motions import MotionKind, MotionState, judge, jury
from guild.models import Motion

MOST_MOTIONS = 40
_NOUNS = {
    MotionKind.UPGRADE: "proposal",
    MotionKind.LOAN: "request to the Vault",
    MotionKind.DISPUTE: "dispute",
}


def raise_motion(context: GuildContext, kind: MotionKind, subject: str, **fields: object) -> None:
    if len(context.guild.motions) >= MOST_MOTIONS:
        raise Refusal(f"{MOST_MOTIONS} questions are open already. Settle or withdraw one first.")
    Motion.objects.create(
        guild_id=context.guild.id,
        number=context.number,
        kind=kind,
        subject=subject,
        seat=context.seat,
        **fields,
    )


def motion_of(context: GuildContext, number: int, *kinds: MotionKind) -> MotionState:
    for motion in context.guild.motions:
        if motion.number == number and motion.kind in kinds:
            return motion
    raise Refusal("That has already been settled or withdrawn.")


def close_motion(context: GuildContext, motion: MotionState) -> None:
    Motion.objects.filter(guild=context.guild.id, number=motion.number).delete()


def last_gm(guild: GuildState) -> int | None:
    return guild.adventure.gm if guild.adventure else None


def may_withdraw(motion: MotionState, seat: int | None, party: Party) -> bool:
    # The chair cannot throw out a dispute that concerns them.
    return seat == motion.seat or (seat == party.chair and seat not in motion.involved)


def voters(motion: MotionState, guild: GuildState, party: Party) -> tuple[int, ...]:
    if motion.kind == MotionKind.DISPUTE:
        return jury(motion, party, last_gm(guild))
    return tuple(party.seated)


def side_error(
    motion: MotionState, seat: int | None, guild: GuildState, party: Party
) -> str | None:
    """Why this seat has no vote on a motion, if it has none."""
    if seat not in (deciders := voters(motion, guild, party)):
        return f"That is for {listing(map(party.name, deciders))} to decide."
    return None


def counters(dispute: MotionState, guild: GuildState, party: Party) -> tuple[int, ...]:
    """Who may call the count."""
    deciders = voters(dispute, guild, party)
    return deciders if len(deciders) > 1 else ()


def _decide(context: GuildContext, dispute: MotionState) -> None:
    gm = last_gm(context.guild)
    deciders = set(jury(dispute, context.party, gm))
    ayes, noes = len(deciders.intersection(dispute.ayes)), len(deciders.intersection(dispute.noes))
    upheld, how = ayes > noes, f"The vote was {ayes} for and {noes} against."
    if ayes == noes:
        upheld = context.dice.one(6, "the tie").value > 3
        how += " A die broke the tie: 4 or more is yes."
    elif (alone := judge(dispute, context.party, gm)) is not None:
        how = f"{context.party.name(alone)} ruled, as the latest GM."
    close_motion(context, dispute)
    context.say(
        dispute.subject,
        verdict="Yes." if upheld else "No.",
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
        raise_motion(context, MotionKind.DISPUTE, self.question, involved=seats)
        notes = [f"It concerns {names}."] if names else []
        raised = MotionState(
            context.number, MotionKind.DISPUTE, self.question, context.seat, None, seats, (), ()
        )
        deciders = jury(raised, context.party, last_gm(context.guild))
        told = f"{context.name} raises a dispute: {self.question}"
        context.say(told, notes=notes, concerns=(*seats, *deciders))


class TakeSide(GuildAction):
    op = "hq.side"

    motion: Number
    # With neither, they abstain.
    agrees: bool | None

    def apply(self, context: GuildContext) -> None:
        motion = motion_of(context, self.motion, MotionKind.UPGRADE, MotionKind.DISPUTE)
        if reason := side_error(motion, context.seat, context.guild, context.party):
            raise Refusal(reason)
        if motion.stance(context.seat) is self.agrees:
            raise AlreadySo
        ayes = tuple(seat for seat in motion.ayes if seat != context.seat)
        noes = tuple(seat for seat in motion.noes if seat != context.seat)
        if self.agrees is True:
            ayes += (context.seat,)
        elif self.agrees is False:
            noes += (context.seat,)
        deciders = jury(motion, context.party, last_gm(context.guild))
        if motion.kind == MotionKind.DISPUTE and set(deciders) <= {*ayes, *noes}:
            _decide(context, motion._replace(ayes=ayes, noes=noes))
            return
        row = Motion.objects.filter(guild=context.guild.id, number=motion.number)
        row.update(ayes=ayes, noes=noes)


class CountVotes(GuildAction):
    op = "hq.count"

    motion: Number

    def apply(self, context: GuildContext) -> None:
        dispute = motion_of(context, self.motion, MotionKind.DISPUTE)
        if context.seat not in counters(dispute, context.guild, context.party):
            raise Refusal("Only somebody with a vote on it can call the count.")
        _decide(context, dispute)


class WithdrawMotion(GuildAction):
    op = "hq.withdraw"

    motion: Number

    def apply(self, context: GuildContext) -> None:
        motion = motion_of(context, self.motion, *MotionKind)
        if not may_withdraw(motion, context.seat, context.party):
            raise Refusal(
                f"{context.party.name(motion.seat)} raised that, so it is theirs to drop."
            )
        close_motion(context, motion)
        subject = motion.subject
        if motion.kind == MotionKind.UPGRADE:
            subject = context.guild.house.plan.upgrade(subject).title
        context.say(f"{context.name} drops the {_NOUNS[motion.kind]}: {subject}")
