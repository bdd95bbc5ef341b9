"""Paying out, and reopening a payout by reversal."""

from typing import Annotated

from pydantic import Field, StringConstraints

from games.gate.desk import AlreadySo
from games.rules.refusal import Refusal
from games.rules.text import count, listing
from guild.actions import estates, ledger
from guild.actions.briefing import AdventureAction, row_of
from guild.actions.office import Number, Office
from guild.facts.preview import Preview, preview
from guild.facts.shapes import AdventureFacts, Facts
from guild.models import Posting, Transfer
from guild.rules import accounts, reopening
from guild.rules.accounts import Movement
from guild.rules.debriefing import Paid, Remains
from guild.rules.reopening import Booked
from guild.rules.sheet import rests

MOST_REVERSED = 2000


class PayOut(AdventureAction):
    op = "guild.pay_out"
    phases = ("debriefing", "downtime")

    # The fingerprint of the preview that the GM was looking at.
    preview: Annotated[str, StringConstraints(max_length=32)]

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        facts, title = office.facts, adventure.briefing.title
        if adventure.paid:
            if adventure.paid.preview == self.preview:
                raise AlreadySo
            raise Refusal("This job has already been paid for. Reopen it to change anything.")
        shown = preview(facts, adventure)
        if shown.fingerprint != self.preview:
            raise Refusal(
                "The sums changed just now, so nothing was paid. Check them, and pay again."
            )
        key = f"payout:{adventure.number}:{adventure.payments + 1}"
        posting = ledger.post(
            office, "payout", f"Payout for {title}", shown.payout.movements, key=key
        )
        paid = Paid(
            payout=shown.payout,
            names=shown.names,
            preview=self.preview,
            posting=posting.number,
            entry=office.desk.number,
        )
        row_of(adventure).update(
            phase="paid", payout=paid.model_dump_json(), payments=adventure.payments + 1
        )
        _hand_down_gear(office, adventure, shown)
        if adventure.payments:
            _settle_again(office, adventure)
        else:
            _begin_downtime(office, adventure)
        earned = count(shown.payout.points, "Upgrade Point")
        office.desk.say(
            f"{title}: the treasury pays {shown.payout.tokens:,} RT, and the Guild earns {earned}.",
            verdict="Paid.",
            tone="good" if shown.payout.points else "mixed",
        )


def _hand_down_gear(office: Office, adventure: AdventureFacts, shown: Preview) -> None:
    for payee in shown.party:
        recovered = adventure.report.remains.get(payee.character, Remains()).gear_recovered
        still_dead = payee.dead and not office.character(payee.character).alive
        if still_dead and recovered and payee.heirs:
            estates.bequeath_gear(office, payee.character, payee.heirs[0])


def _begin_downtime(office: Office, adventure: AdventureFacts) -> None:
    facts = office.facts
    for character in facts.living(office.desk.party):
        rests.long_rest(office.edit(character.number))
    if fallen := [n for n in adventure.report.fallen if not facts.characters[n].alive]:
        dead_first = sorted(
            [*facts.vacancies, *fallen], key=lambda n: facts.characters[n].sheet.fate != "dead"
        )
        office.update_guild(vacancies=dead_first)


def _settle_again(office: Office, adventure: AdventureFacts) -> None:
    """Pass on what a corrected payout leaves with the retired, or in trust for a drafted rookie."""
    facts = office.facts
    holders = (number for kind, number in map(accounts.parts, facts.balances) if kind == "purse")
    for number in sorted({*holders, *(outing.character for outing in adventure.party)}):
        if not (character := office.character(number)).alive:
            estates.pass_on_savings(office, character)
    for seat, roster in facts.rosters.items():
        if rookie := next((each for each in roster if each.joined >= adventure.number), None):
            estates.release_trust(office, seat, rookie.number, rookie.name)


def in_the_way(facts: Facts, paid: Paid) -> list[Booked]:
    """What has been done with a payout's tokens and points, and has to be reversed with it."""
    since = Posting.objects.filter(guild=facts.id, number__gte=paid.posting).standing()
    movements: dict[int, list[Movement]] = {}
    for number, *movement in Transfer.objects.filter(posting__in=since).values_list(
        "posting__number", *Movement._fields
    ):
        movements.setdefault(number, []).append(Movement._make(movement))
    payout, *later = (
        Booked(number, kind, reason, character, accounts.net(movements.get(number, ())))
        for number, kind, reason, character in since.order_by("number").values_list(
            "number", "kind", "reason", "character"
        )
    )
    return reopening.in_the_way(payout, later, facts.balances)


class Reopen(AdventureAction):
    op = "guild.reopen"
    phases = ("downtime", "debriefing")

    # The numbers of the postings that the GM has agreed to reverse as well.
    reversing: Annotated[tuple[Number, ...], Field(max_length=MOST_REVERSED)] = ()

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        facts, desk = office.facts, office.desk
        if adventure.paid is None:
            raise AlreadySo
        spent = in_the_way(facts, adventure.paid)
        if unseen := [each for each in spent if each.number not in self.reversing]:
            named = listing(f"“{each.reason}”" for each in unseen[:5])
            raise Refusal(f"Some of the payout is spent: {named}. Reverse that too, to reopen it.")
        numbers = [*(each.number for each in spent), adventure.paid.posting]
        postings = Posting.objects.filter(guild=facts.id, number__in=numbers)
        for posting in postings.order_by("-number"):
            ledger.reverse(office, posting)
        row_of(adventure).update(phase="debriefing", payout="")
        desk.say(
            f"{desk.name} reopened the debriefing, and its payout is reversed.",
            notes=[f"Also reversed: {each.reason}" for each in spent],
        )


ACTIONS = (PayOut, Reopen)
