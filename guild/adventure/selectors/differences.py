"""A correction in words: the same ones before it is paid, and in the journal afterwards."""

from typing import NamedTuple

from games.engine.people import Party
from guild.adventure.rules.correction import Difference
from guild.adventure.selectors.preview import Bequest, Preview
from guild.campaign.selectors.state import GuildState
from guild.ledger.rules import accounts


class Change(NamedTuple):
    # Whose it is. The Guild's own has no seat.
    seat: int | None
    sentence: str
    # A purse cannot cover it.
    short: bool = False


def _holder(guild: GuildState, party: Party, account: str) -> tuple[int | None, str]:
    kind, number = accounts.parts(account)
    if kind == "purse":
        return guild.characters[number].seat, guild.characters[number].name
    return (number, f"{party.name(number)}’s trust") if kind == "trust" else (None, "The Guild")


def _money(guild: GuildState, party: Party, difference: Difference) -> Change:
    account, amount, spent, had = difference
    (seat, name), unit = _holder(guild, party, account), accounts.unit_of(account)
    if spent:
        owes = f"{name} owes {spent - amount:,} {unit} and has"
        if amount:
            told = f"{owes} only {-amount:,}. That goes back, and {spent:,} {unit} is written off."
        else:
            told = f"{owes} none left, so it is written off."
        kept = " It keeps its rooms, and the reputation that built them." if seat is None else ""
        return Change(seat, told + kept, short=True)
    if had:
        gets = f"{amount:,} {unit} more" if amount else "nothing more"
        return Change(seat, f"{name} gets {gets}, as {had:,} {unit} was written off before.")
    if amount > 0:
        return Change(seat, f"{name} gets {amount:,} {unit} more.")
    return Change(seat, f"{name} gives back {-amount:,} {unit}.")


def _gear(guild: GuildState, bequest: Bequest) -> Change:
    owner, heir = guild.characters[bequest.owner], guild.characters[bequest.heir]
    if not bequest.back:
        return Change(heir.seat, f"{heir.name} gets {owner.name}’s gear.")
    verb = "gives back" if owner.alive else "loses"
    return Change(heir.seat, f"{heir.name} {verb} whatever is left of {owner.name}’s gear.")


def changes(guild: GuildState, party: Party, shown: Preview) -> tuple[Change, ...]:
    """Nothing, for a first payment."""
    if shown.correction is None:
        return ()
    money = (_money(guild, party, each) for each in shown.correction.differences)
    return (*money, *(_gear(guild, each) for each in shown.bequests))
