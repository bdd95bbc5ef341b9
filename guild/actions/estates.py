"""Tokens and gear that outlast their owners."""

from games.rules.text import listing
from guild.actions import ledger
from guild.actions.office import Office
from guild.facts.shapes import CharacterFacts
from guild.rules import accounts
from guild.rules.accounts import Movement
from guild.rules.payout import Payee, Till
from guild.rules.sheet import inventory


def pass_on_savings(office: Office, leaver: CharacterFacts) -> list[str]:
    """Share a character's tokens among their roster-mates, or hold them in trust."""
    purse = accounts.purse(leaver.number)
    savings = ledger.balances(office)[purse]
    if not savings:
        return []
    heirs = tuple(n for n in office.facts.heirs(leaver.seat) if n != leaver.number)
    till = Till()
    till.settle_estate(Payee(leaver.number, leaver.seat, savings=savings, heirs=heirs))
    moved = [line.movement for line in till.lines]
    ledger.post(office, "estate", f"{leaver.name}’s savings", moved, character=leaver.number)
    if not heirs:
        return [f"{savings:,} RT are held in trust for the next rookie."]
    return [f"{savings:,} RT pass to {listing(office.character(n).name for n in heirs)}."]


def release_trust(office: Office, seat: int, rookie: int, name: str) -> list[str]:
    trust = accounts.trust(seat)
    held = ledger.balances(office)[trust]
    if not held:
        return []
    moved = [Movement(trust, accounts.purse(rookie), held)]
    ledger.post(office, "trust", f"{name} inherits what was held in trust", moved, character=rookie)
    return [f"{name} inherits {held:,} RT that were held in trust."]


def bequeath_gear(office: Office, owner: int, heir: int) -> None:
    """It waits at home, so that the heir is not weighed down. What will not fit is buried."""
    left, sheet = office.edit(owner), office.edit(heir)
    for key, item in list(left.items.items()):
        room = len(sheet.items) < inventory.MOST_STACKS
        if room and item.count <= inventory.MOST_IN_A_STACK // 2:
            inventory.put(sheet, left.items.pop(key).model_copy(update={"place": "home"}))
