"""The payout as the debriefing now stands. Every screen shows it, and Pay out commits it."""

from collections.abc import Iterator
from typing import NamedTuple

from guild.adventure.rules.correction import NOTHING_PAID, Correction, Successors, correct
from guild.adventure.rules.debriefing import Basis, Estate, Named, fingerprint
from guild.adventure.rules.payout import Claim, Payee, Payout, loot_bonus, pay_out
from guild.campaign.selectors.state import AdventureState, GuildState, Outing
from guild.ledger.rules.accounts import Movement, purse, trust
from guild.roster.rules.fates import Fate


class Bequest(NamedTuple):
    """Gear that goes to an heir, or comes back from one."""

    owner: int
    heir: int
    back: bool


class Preview(NamedTuple):
    basis: Basis
    party: tuple[Payee, ...]
    wage: int
    loot: int
    stipend_for: int | None
    payout: Payout
    # None for a first payment.
    correction: Correction | None
    bequests: tuple[Bequest, ...]
    names: dict[int, Named]
    fingerprint: str

    @property
    def movements(self) -> list[Movement]:
        """What Pay out posts."""
        return (self.correction or self.payout).movements


def estate_of(guild: GuildState, adventure: AdventureState, character: int) -> Estate:
    """As it was first paid, or else as it is now."""
    basis = adventure.report.basis
    if basis and character in basis.estates:
        return basis.estates[character]
    gone = {each.character for each in adventure.party if each.fate != Fate.ALIVE}
    roster = guild.rosters[guild.characters[character].seat]
    # A rookie who was drafted before the payout was reopened is a replacement, and no heir.
    mates = (each.number for each in roster if each.joined < adventure.number)
    return Estate(savings=guild.tokens(character), heirs=tuple(n for n in mates if n not in gone))


def basis_now(guild: GuildState, adventure: AdventureState) -> Basis:
    gone = (each.character for each in adventure.party if each.fate != Fate.ALIVE)
    return Basis(
        stipend=guild.stipend,
        loot_percent=guild.house.benefits.loot_percent,
        estates={number: estate_of(guild, adventure, number) for number in gone},
    )


def _payee(guild: GuildState, adventure: AdventureState, basis: Basis, outing: Outing) -> Payee:
    number, dead = outing.character, outing.fate == Fate.DEAD
    claims = tuple(
        Claim(responsibility.name, responsibility.bonus, responsibility.done)
        for responsibility in outing.responsibilities
    )
    payee = Payee(number, guild.characters[number].seat, claims)
    if outing.fate == Fate.ALIVE:
        return payee
    estate, lost = basis.estates[number], adventure.report.remains_of(number).lost if dead else 0
    return payee._replace(
        dead=dead, retiring=not dead, savings=estate.savings, lost=lost, heirs=estate.heirs
    )


def stipend_for(guild: GuildState, adventure: AdventureState) -> int | None:
    if not guild.stipend_now:
        return None
    chosen = guild.characters.get(adventure.report.stipend_for or 0)
    if chosen and (chosen.alive or adventure.standing):
        return chosen.number
    return next(iter(guild.heirs(adventure.gm)), None)


def _bequests(guild: GuildState, adventure: AdventureState, basis: Basis) -> Iterator[Bequest]:
    dead = {each.character for each in adventure.party if each.fate == Fate.DEAD}
    for owner, estate in basis.estates.items():
        due = owner in dead and adventure.report.remains_of(owner).gear_recovered
        heir = next((n for n in estate.heirs if guild.characters[n].alive), None)
        if estate.gear_to is not None:
            if not due:
                yield Bequest(owner, estate.gear_to, back=True)
        elif due and heir and not guild.characters[owner].alive:
            yield Bequest(owner, heir, back=False)


def _successors(guild: GuildState, adventure: AdventureState) -> Successors:
    found = {
        purse(each.number): tuple(map(purse, guild.heirs(each.seat))) or (trust(each.seat),)
        for each in guild.characters.values()
        if not each.alive
    }
    for seat, roster in guild.rosters.items():
        if rookie := next((each for each in roster if each.joined >= adventure.number), None):
            found[trust(seat)] = (purse(rookie.number),)
    return found


def _correction(guild: GuildState, adventure: AdventureState, due: Payout) -> Correction:
    # Version 1 reversed a payout in order to reopen it, so none may be standing.
    standing = adventure.standing
    paid, written_off = (standing.payout, standing.written_off) if standing else (NOTHING_PAID, {})
    return correct(paid, due, written_off, guild.balances, _successors(guild, adventure))


def _names(
    guild: GuildState, adventure: AdventureState, party: tuple[Payee, ...], payout: Payout
) -> dict[int, Named]:
    named = [number for payee in party for number in (payee.character, *payee.heirs)]
    people = map(guild.characters.__getitem__, named + [line.character for line in payout.lines])
    now = {c.number: Named(c.name, c.seat, c.sheet.careers[0].facts.name) for c in people}
    return now | adventure.standing.names if adventure.standing else now


def preview(guild: GuildState, adventure: AdventureState) -> Preview:
    report, rate = adventure.report, adventure.briefing.rate(guild.pay)
    basis = report.basis or basis_now(guild, adventure)
    party = tuple(_payee(guild, adventure, basis, outing) for outing in adventure.party)
    wage = rate.wage * (report.evenings if report.wage_each_evening else 1)
    loot = loot_bonus(report.gold, basis.loot_percent, rate.bonus, len(party))
    points = adventure.briefing.rating if report.succeeded and report.client_pays else 0
    stipend = stipend_for(guild, adventure)
    payout = pay_out(party, wage, loot, points, (stipend, rate.wage) if stipend else None)
    correction = _correction(guild, adventure, payout) if adventure.payments else None
    bequests = tuple(_bequests(guild, adventure, basis))
    mark = fingerprint(adventure.number, adventure.payments, payout, correction, bequests)
    names = _names(guild, adventure, party, payout)
    return Preview(basis, party, wage, loot, stipend, payout, correction, bequests, names, mark)
