"""The payout as the debriefing now stands. Every screen shows it, and Pay out commits it."""

from typing import NamedTuple

from guild.facts.shapes import AdventureFacts, Facts, Outing
from guild.rules.debriefing import Named, Remains, fingerprint
from guild.rules.payout import Claim, Payee, Payout, loot_bonus, pay_out


class Preview(NamedTuple):
    party: tuple[Payee, ...]
    wage: int
    loot: int
    stipend_for: int | None
    payout: Payout
    names: dict[int, Named]
    fingerprint: str


def _payee(facts: Facts, adventure: AdventureFacts, outing: Outing) -> Payee:
    seat = facts.characters[outing.character].seat
    gone = {each.character for each in adventure.party if each.fate != "alive"}
    # A rookie who was drafted before the payout was reopened is a replacement, and no heir.
    mates = (each.number for each in facts.rosters[seat] if each.joined < adventure.number)
    dead = outing.fate == "dead"
    return Payee(
        character=outing.character,
        seat=seat,
        claims=tuple(Claim(duty.name, duty.bonus, duty.done) for duty in outing.duties),
        dead=dead,
        retiring=outing.character in gone and not dead,
        savings=facts.tokens(outing.character),
        lost=adventure.report.remains.get(outing.character, Remains()).lost if dead else 0,
        heirs=tuple(number for number in mates if number not in gone),
    )


def _stipend_for(facts: Facts, adventure: AdventureFacts) -> int | None:
    chosen = facts.characters.get(adventure.report.stipend_for or 0)
    if not facts.stipend:
        return None
    return chosen.number if chosen and chosen.alive else next(iter(facts.heirs(adventure.gm)), None)


def preview(facts: Facts, adventure: AdventureFacts) -> Preview:
    report, rate = adventure.report, adventure.briefing.rate(facts.pay)
    party = tuple(_payee(facts, adventure, outing) for outing in adventure.party)
    wage = rate.wage * (report.evenings if report.wage_each_evening else 1)
    loot = loot_bonus(report.gold, facts.house.benefits.loot_percent, rate.bonus, len(party))
    points = adventure.briefing.rating if report.succeeded and report.client_pays else 0
    stipend_for = _stipend_for(facts, adventure)
    payout = pay_out(party, wage, loot, points, (stipend_for, rate.wage) if stipend_for else None)
    mark = fingerprint(adventure.number, adventure.payments, payout, report)
    names = {}
    for number in [payee.character for payee in party] + [line.character for line in payout.lines]:
        who = facts.characters[number]
        names[who.number] = Named(who.name, who.seat, who.sheet.careers[0].facts.name)
    return Preview(party, wage, loot, stipend_for, payout, names, mark)
