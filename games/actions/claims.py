"""Getting a seat back on a new device. Nobody takes one unasked."""

from datetime import timedelta

from django.utils import timezone

from games import limits
from games.actions.seats import seat_row
from games.gate.catalogue import CATALOGUE
from games.gate.desk import Action, Desk
from games.gate.snapshot import Snapshot
from games.gate.table_facts import Knock
from games.models import Claim
from games.rules.commands import Who
from games.rules.people import Viewer
from games.rules.refusal import Refusal

CLAIM_LIFE = timedelta(minutes=30)


def may_answer(snapshot: Snapshot, viewer: Viewer, knock: Knock) -> bool:
    """The GM may, and the seat's other device; and where there is no GM, any member."""
    if viewer.is_screen:
        return False
    return viewer.is_gm or viewer.reader == knock.seat or not CATALOGUE.has_gm(snapshot)


class AskForSeat(Action):
    """An errand for the join page."""

    op = "table.ask_for_seat"
    who = Who.GM

    seat: int
    key: str

    def perform(self, desk: Desk) -> None:
        person = desk.party.person(self.seat)
        claims = Claim.objects.filter(table=desk.table_id)
        claims.filter(created__lt=timezone.now() - CLAIM_LIFE).delete()
        if claims.filter(allowed=None).count() >= limits.OPEN_CLAIMS:
            raise Refusal("Too many people are waiting for a seat. Ask the GM to answer them.")
        claims.create(table_id=desk.table_id, number=desk.number, seat=person.seat, key=self.key)


class AnswerClaim(Action):
    op = "table.answer_claim"
    who = Who.ANYONE

    claim: int
    allow: bool

    def perform(self, desk: Desk) -> None:
        knock = next((k for k in desk.snapshot.table.knocks if k.number == self.claim), None)
        if knock is None:
            raise Refusal("That request has been answered already.")
        if not may_answer(desk.snapshot, desk.viewer, knock):
            raise Refusal("Only the GM can let somebody into a seat.")
        Claim.objects.filter(table=desk.table_id, number=knock.number).update(allowed=self.allow)
        if self.allow:
            seat_row(desk, knock.seat).update(has_device=True)
            owner = desk.party.name(knock.seat)
            desk.say(f"{desk.name} let a new device into {owner}'s seat.")
