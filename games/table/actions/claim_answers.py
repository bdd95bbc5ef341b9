"""Who may answer a request to be let in, and what comes of a yes."""

from django.utils import timezone

from games.engine.commands import Who
from games.engine.refusal import Question, Refusal
from games.engine.text import listing
from games.models.table import new_key
from games.table.actions import claims, seats
from games.table.commit.action import Action, AlreadySo, Desk
from games.table.commit.registry import CATALOGUE
from games.table.commit.snapshot import Snapshot
from games.table.commit.table_info import Knock, TableFacts

# How many established members it takes to give back the seat that holds the chair.
QUORUM = 2


def may_answer(snapshot: Snapshot, seat: int | None, knock: Knock) -> bool:
    """Of the seat at the device, never of one that it acts for.

    The GM may, and a seat's own devices. In a campaign so may an established member: for a
    newcomer or the chair's seat at any time, and for anything else while there is no GM.
    """
    table = snapshot.table
    if seat is not None and seat in (table.party.chair, knock.seat):
        return True
    if seat not in table.established or not CATALOGUE.campaign(table.kind):
        return False
    return bool(knock.name) or knock.seat == table.party.chair or not CATALOGUE.has_gm(snapshot)


def settles(table: TableFacts, seat: int, knock: Knock) -> bool:
    """Whether a yes from this seat, which may answer, is the last that the request needs."""
    chair = table.party.chair
    if knock.seat != chair or seat == chair:
        return True
    able = table.established & {each.seat for each in table.party.players if each.has_device}
    return len(able & {seat, *knock.agreed}) >= min(QUORUM, len(able))


class AnswerClaim(Action):
    op = "table.answer_claim"
    who = Who.ANYONE

    claim: int
    allow: bool

    def perform(self, desk: Desk) -> None:
        table = desk.snapshot.table
        knock = next((each for each in table.knocks if each.number == self.claim), None)
        if knock is None:
            raise Refusal("That request has been answered already, or has run out.")
        if not may_answer(desk.snapshot, desk.sender, knock):
            raise Refusal(_whose_answer(desk))
        row = claims.of_table(desk).filter(number=knock.number)
        if not self.allow:
            row.update(allowed=False)
        elif claims.run_out(row).exists():
            advice = "That request has run out, so they will have to ask again. Clear it?"
            raise Question(advice, "Clear it", allow=False)
        elif settles(table, desk.sender, knock):
            # The device has a whole life of the claim to collect its answer.
            row.update(allowed=True, seat=_let_in(desk, knock), created=timezone.now())
            _turn_rivals_away(desk, knock)
        elif desk.sender in knock.agreed:
            raise AlreadySo
        else:
            row.update(agreed=[*knock.agreed, desk.sender])
            voter, owner = desk.party.name(desk.sender), desk.party.name(desk.party.chair)
            desk.say(
                f"{voter} agreed to let a new device into {owner}'s seat. One more member must.",
                concerns=[desk.party.chair],
            )


def _whose_answer(desk: Desk) -> str:
    table = desk.snapshot.table
    if CATALOGUE.campaign(table.kind) and desk.sender not in table.established:
        return "Only an established member can answer that, and you are still a newcomer."
    return "Only the GM can answer that request."


def _let_in(desk: Desk, knock: Knock) -> int | None:
    """Do what was asked, and return the seat that the device is to have."""
    party = desk.party
    by = listing(map(party.name, dict.fromkeys([*knock.agreed, desk.sender])))
    if knock.name:
        desk.say(f"{knock.name} joined the table, let in by {by}.")
        return seats.seat_newcomer(desk, knock.name, new_key(), has_device=True)
    if knock.seat is None:
        desk.say(f"{by} paired a shared screen.")
    elif knock.seat in party.seated:
        seats.seat_row(desk, knock.seat).update(has_device=True)
        owner = party.name(knock.seat)
        desk.say(f"{by} let a new device into {owner}'s seat.", concerns=[knock.seat])
    else:
        name = seats.bring_back(desk, knock.seat, has_device=True)
        desk.say(f"{name} is back at the table, let in by {by}.")
    return knock.seat


def _turn_rivals_away(desk: Desk, knock: Knock) -> None:
    """Once the right word has been picked, others who asked to be the same person are not."""
    if not knock.is_screen:
        same = (knock.seat, knock.name.casefold())
        others = desk.snapshot.table.knocks
        rivals = [each.number for each in others if (each.seat, each.name.casefold()) == same]
        claims.unanswered(desk).filter(number__in=rivals).update(allowed=False)


class TurnAllAway(Action):
    op = "table.turn_all_away"
    who = Who.ANYONE

    # The newest request that the sender had seen.
    up_to: int

    def perform(self, desk: Desk) -> None:
        snapshot = desk.snapshot
        seen = [each for each in snapshot.table.knocks if each.number <= self.up_to]
        if not seen:
            raise AlreadySo
        theirs = [each.number for each in seen if may_answer(snapshot, desk.sender, each)]
        if not theirs:
            raise Refusal(_whose_answer(desk))
        claims.unanswered(desk).filter(number__in=theirs).update(allowed=False)
