"""Who goes on the job, and with how many tokens."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from games import limits
from games.engine.commands import Who
from games.engine.people import Party
from games.engine.refusal import Refusal
from games.engine.text import listing
from games.models import rows
from games.table.commit.action import AlreadySo
from guild.adventure.actions.base import AdventureAction, outing_of, row_of
from guild.adventure.rules.pay import Tokens
from guild.campaign.actions.context import GuildContext, Number
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import AdventureState, GuildState, Outing
from guild.ledger.actions import ledger
from guild.ledger.rules.accounts import TREASURY, Movement, purse
from guild.ledger.rules.kinds import PostingKind
from guild.models import PartyMember


def from_the_left(party: Party, gm: int) -> list[int]:
    """Every seat but the GM's, clockwise from their left."""
    seats = list(party.seated)
    at = seats.index(gm) if gm in seats else 0
    return [seat for seat in seats[at:] + seats[:at] if seat != gm]


def sent_by(guild: GuildState, adventure: AdventureState, seat: int) -> Outing | None:
    return next((o for o in adventure.party if guild.characters[o.character].seat == seat), None)


def set_advances(context: GuildContext, amounts: dict[Outing, int]) -> None:
    """Pay, or take back, the difference from what each has had."""
    rows.update(PartyMember, {outing.id: {"advance": amount} for outing, amount in amounts.items()})
    moved = []
    for outing, amount in amounts.items():
        if more := amount - (outing.advance or 0):
            paid = Movement(TREASURY, purse(outing.character), abs(more), "Advance")
            moved.append(paid if more > 0 else paid.reversed)
    if moved:
        title = context.guild.adventure.briefing.title if context.guild.adventure else ""
        ledger.post(context, PostingKind.ADVANCE, f"Advances for {title}", moved)


def follow_the_seats(
    context: GuildContext, adventure: AdventureState, party: Party, handed_over: bool
) -> None:
    """At a briefing, a new GM takes over the job. Each other member keeps one character in it."""
    gm = party.chair if handed_over or adventure.gm not in party.seated else adventure.gm
    row_of(adventure).update(gm=gm)
    yet_to_send = set(party.seated) - {gm}
    for outing in adventure.party:
        seat = context.character(outing.character).seat
        if seat in yet_to_send:
            yet_to_send.remove(seat)
        else:
            own = purse(outing.character)
            spent = max(0, (outing.advance or 0) - ledger.balances(context)[own])
            set_advances(context, {outing: spent})
            PartyMember.objects.filter(pk=outing.id).delete()


class Send(AdventureAction):
    """Pick a character for the job or, with none, stay home."""

    op = "guild.send"
    who = Who.ANYONE
    phases = (Phase.BRIEFING,)

    character: Number | None = None

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        guild = context.guild
        if context.seat == adventure.gm:
            raise Refusal("The GM’s own characters stay home.")
        before = sent_by(guild, adventure, context.seat)
        home = set(adventure.staying_home)
        if (self.character is None) != (context.seat in home):
            row_of(adventure).update(staying_home=sorted(home ^ {context.seat}))
        elif self.character == (before.character if before else None):
            raise AlreadySo
        notes = []
        if before and before.advance:
            name = guild.characters[before.character].name
            if guild.tokens(before.character) < before.advance:
                raise Refusal(f"{name} has spent the advance. Reverse that purchase first.")
            set_advances(context, {before: 0})
            notes.append(f"{name} gives back the advance of {before.advance:,} RT.")
        place = PartyMember.objects.filter(pk__in=[before.id] if before else [])
        if self.character is None:
            place.delete()
            told = {context.seat} - {context.sender}
            context.say(f"{context.name} sends nobody on this job.", notes=notes, concerns=told)
            return
        character = context.mine(self.character)
        if before:
            place.update(character=character.id, advance=None, carried=None, waived=False)
        else:
            position = from_the_left(context.party, adventure.gm).index(context.seat)
            place.create(adventure_id=adventure.id, character_id=character.id, position=position)
        if objections := adventure.briefing.objections_to(character.sheet):
            notes.append(f"The briefing rules out {listing(objections)}. The GM can waive it.")
        context.say(f"{context.name} sends {character.name}.", notes=notes)


class Waive(AdventureAction):
    op = "guild.waive"
    phases = (Phase.BRIEFING,)

    character: Number

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        outing = outing_of(context, adventure, self.character)
        if outing.waived:
            raise AlreadySo
        PartyMember.objects.filter(pk=outing.id).update(waived=True)
        spared = context.character(self.character)
        context.say(
            f"{context.name} waived the restrictions for {spared.name}.", concerns=[spared.seat]
        )


class PayAdvances(AdventureAction):
    """A character who is not in `amounts`, and has had no advance, gets the briefing's amount."""

    op = "guild.advance"
    phases = (Phase.BRIEFING,)

    amounts: dict[Number, Tokens] = Field(default={}, max_length=limits.SEATS, title="An advance")

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        party = self.current(context).party
        return {"amounts": {o.character: o.advance for o in party if o.advance is not None}}

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        usual = adventure.briefing.rate(context.guild.pay).advance
        wanted = {outing: usual for outing in adventure.party if outing.advance is None}
        wanted |= {outing_of(context, adventure, n): amount for n, amount in self.amounts.items()}
        changed = {outing: amount for outing, amount in wanted.items() if amount != outing.advance}
        if not changed:
            raise AlreadySo
        set_advances(context, changed)
        paid = (f"{context.character(o.character).name} {n:,} RT" for o, n in changed.items())
        players = (context.character(outing.character).seat for outing in changed)
        context.say(f"Advances: {listing(paid)}.", concerns=players)


class Carry(AdventureAction):
    op = "guild.carry"
    who = Who.ANYONE
    phases = (Phase.BRIEFING,)

    character: Number
    tokens: Annotated[Tokens, Field(title="The number of tokens")]

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        character = context.mine(self.character)
        outing = outing_of(context, adventure, self.character)
        has = context.guild.tokens(self.character)
        if self.tokens > has:
            raise Refusal(f"{character.name} has {has:,} RT. Take that many, or fewer.")
        PartyMember.objects.filter(pk=outing.id).update(carried=self.tokens)


def carried(guild: GuildState, outing: Outing) -> int:
    wanted = (outing.advance or 0) if outing.carried is None else outing.carried
    return min(wanted, guild.tokens(outing.character))


ACTIONS = (Send, Waive, PayAdvances, Carry)
