"""Who may answer a request to be let in, and what comes of a yes."""

from django.utils import timezone

from games.engine.commands import Who
from games.engine.refusal import NeedsConfirmation, Refusal
from games.engine.text import folded, listing
from games.models.table import new_key
from games.table.actions import claims, seats
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.table.commit.table_info import OpenClaim, TableInfo

# How many established members it takes to give back the seat that holds the chair.
QUORUM = 2
ANSWERED = "That request has been answered already, or has run out."


def may_answer(snapshot: Snapshot, seat: int | None, claim: OpenClaim) -> bool:
    """Whether the sender's own seat may answer: acting for another seat gives no right to.

    The GM may, and a seat's own devices. In a campaign so may an established member: for a
    newcomer or the chair's seat at any time, and for anything else while there is no GM.
    """
    table = snapshot.table
    if seat is not None and seat in (table.party.chair, claim.seat):
        return True
    if seat not in table.established or not REGISTRY.campaign(table.kind):
        return False
    return bool(claim.name) or claim.seat == table.party.chair or not REGISTRY.has_gm(snapshot)


def settles(table: TableInfo, seat: int, claim: OpenClaim) -> bool:
    """Whether a yes from this seat, which may answer, is the last that the request needs."""
    chair = table.party.chair
    if claim.seat != chair or seat == chair:
        return True
    able = table.established & {each.seat for each in table.party.players if each.has_device}
    return len(able & {seat, *claim.agreed}) >= min(QUORUM, len(able))


class AnswerClaim(Action):
    op = "table.answer_claim"
    who = Who.ANYONE

    claim: int
    allow: bool

    def apply(self, context: ActionContext) -> None:
        table = context.snapshot.table
        claim = next((each for each in table.claims if each.number == self.claim), None)
        if claim is None:
            raise Refusal(ANSWERED)
        if not may_answer(context.snapshot, context.sender, claim):
            raise Refusal(_whose_answer(context))
        row = claims.of_table(context).filter(number=claim.number)
        if not self.allow:
            row.update(allowed=False)
        elif claims.run_out(row).exists():
            advice = "That request has run out, so they will have to ask again. Clear it?"
            raise NeedsConfirmation(advice, "Clear it", allow=False)
        elif settles(table, context.sender, claim):
            by = map(context.party.name, dict.fromkeys([*claim.agreed, context.sender]))
            _allow(context, claim, listing(by))
        elif context.sender in claim.agreed:
            raise AlreadySo
        else:
            row.update(agreed=[*claim.agreed, context.sender])
            voter, owner = (
                context.party.name(context.sender),
                context.party.name(context.party.chair),
            )
            context.say(
                f"{voter} agreed to let a new device into {owner}'s seat. One more member must.",
                concerns=[context.party.chair],
            )


def _whose_answer(context: ActionContext) -> str:
    table = context.snapshot.table
    if REGISTRY.campaign(table.kind) and context.sender not in table.established:
        return "Only an established member can answer that, and you are still a newcomer."
    return "Only the GM can answer that request."


class HostLetsIn(Action):
    """Submitted by the system, for the host page.

    After a change of address the chair may be on a phone, with nobody left who can let it in.
    """

    op = "table.host_lets_in"
    who = Who.GM

    claim: int

    def apply(self, context: ActionContext) -> None:
        table = context.snapshot.table
        claim = next((each for each in table.claims if each.number == self.claim), None)
        waiting = claims.for_the_chair([table.id])
        if claim is None or not waiting.filter(number=self.claim).exists():
            raise Refusal(ANSWERED)
        _allow(context, claim, "The host")


def _allow(context: ActionContext, claim: OpenClaim, by: str) -> None:
    row = claims.of_table(context).filter(number=claim.number)
    # Restart the claim's timeout, so that the device has time to collect its answer.
    row.update(allowed=True, seat=_let_in(context, claim, by), created=timezone.now())
    _turn_rivals_away(context, claim)


def _let_in(context: ActionContext, claim: OpenClaim, by: str) -> int | None:
    """Do what was asked, and return the seat that the device is to have."""
    party = context.party
    if claim.name:
        context.say(f"{claim.name} joined the table, let in by {by}.")
        return seats.seat_newcomer(context, claim.name, new_key(), has_device=True)
    if claim.seat is None:
        context.say(f"{by} paired a shared screen.")
    elif claim.seat in party.seated:
        seats.seat_row(context, claim.seat).update(has_device=True)
        owner = party.name(claim.seat)
        context.say(f"{by} let a new device into {owner}'s seat.", concerns=[claim.seat])
    else:
        name = seats.bring_back(context, claim.seat, has_device=True)
        context.say(f"{name} is back at the table, let in by {by}.")
    return claim.seat


def _turn_rivals_away(context: ActionContext, claim: OpenClaim) -> None:
    """Once one request is allowed, refuse the others that asked to be the same person."""
    if not claim.is_screen:
        same = (claim.seat, folded(claim.name))
        others = context.snapshot.table.claims
        rivals = [each.number for each in others if (each.seat, folded(each.name)) == same]
        claims.unanswered(context).filter(number__in=rivals).update(allowed=False)


class TurnAllAway(Action):
    op = "table.turn_all_away"
    who = Who.ANYONE

    # The newest request that the sender had seen.
    up_to: int

    def apply(self, context: ActionContext) -> None:
        snapshot = context.snapshot
        seen = [each for each in snapshot.table.claims if each.number <= self.up_to]
        if not seen:
            raise AlreadySo
        theirs = [each.number for each in seen if may_answer(snapshot, context.sender, each)]
        if not theirs:
            raise Refusal(_whose_answer(context))
        claims.unanswered(context).filter(number__in=theirs).update(allowed=False)
