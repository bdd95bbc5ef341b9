"""Who goes on the job, and with how many tokens."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from games import limits
from games.gate.desk import AlreadySo, Desk
from games.rules.commands import Who
from games.rules.people import Party
from games.rules.refusal import Refusal
from games.rules.text import listing
from guild.actions import ledger, rows
from guild.actions.briefing import AdventureAction, outing_of, row_of
from guild.actions.office import Number, Office
from guild.facts.shapes import AdventureFacts, Facts, Outing
from guild.models import PartyMember
from guild.rules.accounts import TREASURY, Movement, purse
from guild.rules.pay import Tokens


def from_the_left(party: Party, gm: int) -> list[int]:
    """Every seat but the GM's, clockwise from their left."""
    seats = list(party.seated)
    at = seats.index(gm) if gm in seats else 0
    return [seat for seat in seats[at:] + seats[:at] if seat != gm]


def sent_by(facts: Facts, adventure: AdventureFacts, seat: int) -> Outing | None:
    return next((o for o in adventure.party if facts.characters[o.character].seat == seat), None)


def set_advances(office: Office, amounts: dict[Outing, int]) -> None:
    """Pay, or take back, the difference from what each has had."""
    rows.update(PartyMember, {outing.id: {"advance": n} for outing, n in amounts.items()})
    moved = []
    for outing, amount in amounts.items():
        if more := amount - (outing.advance or 0):
            paid = Movement(TREASURY, purse(outing.character), abs(more), "Advance")
            moved.append(paid if more > 0 else paid.reversed)
    if moved:
        title = office.facts.adventure.briefing.title if office.facts.adventure else ""
        ledger.post(office, "advance", f"Advances for {title}", moved)


def follow_the_seats(
    office: Office, adventure: AdventureFacts, party: Party, handed_over: bool
) -> None:
    """At a briefing, a new GM takes over the job. Each other member keeps one character in it."""
    gm = party.chair if handed_over or adventure.gm not in party.seated else adventure.gm
    row_of(adventure).update(gm=gm)
    yet_to_send = set(party.seated) - {gm}
    for outing in adventure.party:
        seat = office.character(outing.character).seat
        if seat in yet_to_send:
            yet_to_send.remove(seat)
        else:
            own = purse(outing.character)
            spent = max(0, (outing.advance or 0) - ledger.balances(office)[own])
            set_advances(office, {outing: spent})
            PartyMember.objects.filter(pk=outing.id).delete()


class Send(AdventureAction):
    """Pick a character for the job or, with none, stay home."""

    op = "guild.send"
    who = Who.ANYONE
    phases = ("briefing",)

    character: Number | None = None

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        facts, desk = office.facts, office.desk
        if desk.seat == adventure.gm:
            raise Refusal("The GM’s own characters stay home.")
        before = sent_by(facts, adventure, desk.seat)
        home = set(adventure.staying_home)
        if (self.character is None) != (desk.seat in home):
            row_of(adventure).update(staying_home=sorted(home ^ {desk.seat}))
        elif self.character == (before.character if before else None):
            raise AlreadySo
        notes = []
        if before and before.advance:
            name = facts.characters[before.character].name
            if facts.tokens(before.character) < before.advance:
                raise Refusal(f"{name} has spent the advance. Reverse that purchase first.")
            set_advances(office, {before: 0})
            notes.append(f"{name} gives back the advance of {before.advance:,} RT.")
        place = PartyMember.objects.filter(pk__in=[before.id] if before else [])
        if self.character is None:
            place.delete()
            told = {desk.seat} - {desk.sender}
            desk.say(f"{desk.name} sends nobody on this job.", notes=notes, concerns=told)
            return
        character = office.mine(self.character)
        if before:
            place.update(character=character.id, advance=None, carried=None, waived=False)
        else:
            position = from_the_left(desk.party, adventure.gm).index(desk.seat)
            place.create(adventure_id=adventure.id, character_id=character.id, position=position)
        if barred := adventure.briefing.objections_to(character.sheet):
            notes.append(f"The briefing rules out {listing(barred)}. The GM can waive it.")
        desk.say(f"{desk.name} sends {character.name}.", notes=notes)


class Waive(AdventureAction):
    op = "guild.waive"
    phases = ("briefing",)

    character: Number

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        outing = outing_of(office, adventure, self.character)
        if outing.waived:
            raise AlreadySo
        PartyMember.objects.filter(pk=outing.id).update(waived=True)
        desk, spared = office.desk, office.character(self.character)
        desk.say(f"{desk.name} waived the restrictions for {spared.name}.", concerns=[spared.seat])


class PayAdvances(AdventureAction):
    """Whoever is not named, and has had no advance, gets the briefing's."""

    op = "guild.advance"
    phases = ("briefing",)

    amounts: dict[Number, Tokens] = Field(default={}, max_length=limits.SEATS, title="An advance")

    def stored(self, desk: Desk) -> Mapping[str, object]:
        party = self.current(desk).party
        return {"amounts": {o.character: o.advance for o in party if o.advance is not None}}

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        usual = adventure.briefing.rate(office.facts.pay).advance
        wanted = {outing: usual for outing in adventure.party if outing.advance is None}
        wanted |= {outing_of(office, adventure, n): amount for n, amount in self.amounts.items()}
        changed = {outing: amount for outing, amount in wanted.items() if amount != outing.advance}
        if not changed:
            raise AlreadySo
        set_advances(office, changed)
        paid = (f"{office.character(o.character).name} {n:,} RT" for o, n in changed.items())
        players = (office.character(outing.character).seat for outing in changed)
        office.desk.say(f"Advances: {listing(paid)}.", concerns=players)


class Carry(AdventureAction):
    op = "guild.carry"
    who = Who.ANYONE
    phases = ("briefing",)

    character: Number
    tokens: Annotated[Tokens, Field(title="The number of tokens")]

    def act(self, office: Office, adventure: AdventureFacts) -> None:
        character = office.mine(self.character)
        outing, has = (
            outing_of(office, adventure, self.character),
            office.facts.tokens(self.character),
        )
        if self.tokens > has:
            raise Refusal(f"{character.name} has {has:,} RT. Take that many, or fewer.")
        PartyMember.objects.filter(pk=outing.id).update(carried=self.tokens)


def carried(facts: Facts, outing: Outing) -> int:
    wanted = (outing.advance or 0) if outing.carried is None else outing.carried
    return min(wanted, facts.tokens(outing.character))


ACTIONS = (Send, Waive, PayAdvances, Carry)
