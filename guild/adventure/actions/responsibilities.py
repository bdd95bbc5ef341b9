"""Handing out Responsibilities."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from games.engine.commands import Who
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalLine
from games.models import rows
from games.table.commit.action import AlreadySo
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions.base import AdventureAction, empty_party_error, outing_of
from guild.adventure.rules import responsibilities
from guild.adventure.rules.pay import Tokens
from guild.adventure.rules.responsibilities import Card
from guild.campaign.actions.context import GuildContext, Number
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import AdventureState, Outing, ResponsibilityState, guild_of
from guild.models import Responsibility

MOST_EACH = 6

Bonus = Annotated[Tokens, Field(title="The bonus")]


def responsibility_of(adventure: AdventureState, number: int) -> tuple[Outing, ResponsibilityState]:
    for outing in adventure.party:
        for responsibility in outing.responsibilities:
            if responsibility.number == number:
                return outing, responsibility
    raise Refusal("Nobody holds that Responsibility any more.")


def change_responsibility(
    outing: Outing, responsibility: ResponsibilityState, **fields: object
) -> None:
    Responsibility.objects.filter(holder=outing.id, number=responsibility.number).update(**fields)


def from_card(context: GuildContext, adventure: AdventureState, card: Card) -> ResponsibilityState:
    bonus = card.pays(adventure.briefing.rate(context.guild.pay).bonus)
    return ResponsibilityState(0, card.number, card.name, card.paid_if, card.asks, bonus, True)


def players_of(context: GuildContext, *outings: Outing) -> list[int]:
    return [context.character(outing.character).seat for outing in outings]


def dealt(
    context: GuildContext, adventure: AdventureState, hands: int
) -> list[ResponsibilityState]:
    held = {
        responsibility.card
        for responsibility in adventure.responsibilities.values()
        if responsibility.card
    }
    cards = responsibilities.deal(context.guild.responsibilities, hands, held, context.dice)
    return [from_card(context, adventure, card) for card in cards]


def chosen(context: GuildContext, adventure: AdventureState, number: int) -> ResponsibilityState:
    card = context.guild.responsibilities.card(number)
    if card is None:
        raise Refusal("That Responsibility is not in the guild’s deck. Choose another.")
    return from_card(context, adventure, card)


def give(
    context: GuildContext,
    adventure: AdventureState,
    hands: Sequence[tuple[Outing, ResponsibilityState]],
) -> list[str]:
    # Numbering from the journal entry means that a removed one's number is never reused.
    first = max([context.number, *adventure.responsibilities]) + 1
    given, notes = [], []
    for number, (outing, responsibility) in enumerate(hands, first):
        name = context.character(outing.character).name
        if len(outing.responsibilities) >= MOST_EACH:
            raise Refusal(f"{name} already has {MOST_EACH} Responsibilities. Take one away first.")
        given.append({**responsibility._asdict(), "number": number, "holder": outing.id})
        notes.append(f"{name} is {responsibility.name}, for {responsibility.bonus:,} RT.")
    rows.insert(Responsibility, given)
    return notes


class AtBriefing(AdventureAction):
    phases = (Phase.BRIEFING,)


class DealResponsibilities(AtBriefing):
    """One each, for whoever has none."""

    op = "guild.deal_duties"

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        return super().state_error(snapshot, viewer) or empty_party_error(guild_of(snapshot))

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        idle = context.dice.shuffled(
            [each for each in adventure.party if not each.responsibilities]
        )
        if not idle:
            raise AlreadySo
        hands = list(zip(idle, dealt(context, adventure, len(idle)), strict=True))
        notes = give(context, adventure, hands)
        context.say("Responsibilities are dealt.", notes=notes, concerns=players_of(context, *idle))


class Assign(AtBriefing):
    """The GM gives a card to anyone; a player volunteers their own character."""

    op = "guild.assign"
    who = Who.ANYONE

    character: Number
    card: Number

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        if not context.viewer.is_gm:
            context.own(self.character)
        outing = outing_of(context, adventure, self.character)
        if any(responsibility.card == self.card for responsibility in outing.responsibilities):
            raise AlreadySo
        responsibility = chosen(context, adventure, self.card)
        if any(each.card == self.card for each in adventure.responsibilities.values()):
            raise Refusal(f"Somebody is already {responsibility.name}. Choose another.")
        (note,) = give(context, adventure, [(outing, responsibility)])
        told = note if context.viewer.is_gm else f"A volunteer! {note}"
        context.say(told, concerns=players_of(context, outing))


class WriteResponsibility(AtBriefing):
    op = "guild.write_duty"

    character: Number
    name: Annotated[Name, Field(title="The Responsibility")]
    paid_if: OptionalLine = ""
    bonus: Bonus

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        responsibility = ResponsibilityState(0, None, self.name, self.paid_if, "", self.bonus, True)
        outing = outing_of(context, adventure, self.character)
        (note,) = give(context, adventure, [(outing, responsibility)])
        context.say(note, concerns=players_of(context, outing))


class Promise(AtBriefing):
    op = "guild.promise"

    responsibility: Number
    bonus: Bonus
    # The condition, reworded with whatever deadline or amount the GM names.
    paid_if: OptionalLine | None = None

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        _, responsibility = responsibility_of(self.current(context), self.responsibility)
        return {"bonus": responsibility.bonus, "paid_if": responsibility.paid_if}

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        outing, responsibility = responsibility_of(adventure, self.responsibility)
        paid_if = responsibility.paid_if if self.paid_if is None else self.paid_if
        if (self.bonus, paid_if) == (responsibility.bonus, responsibility.paid_if):
            raise AlreadySo
        change_responsibility(outing, responsibility, bonus=self.bonus, paid_if=paid_if)
        told = f"{responsibility.name} now pays {self.bonus:,} RT. {paid_if}".strip()
        context.say(told, concerns=players_of(context, outing))


class Relieve(AtBriefing):
    op = "guild.relieve"

    responsibility: Number

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        outing, responsibility = responsibility_of(adventure, self.responsibility)
        Responsibility.objects.filter(holder=outing.id, number=responsibility.number).delete()
        holder = context.character(outing.character)
        context.say(f"{holder.name} is no longer {responsibility.name}.", concerns=[holder.seat])


ACTIONS = (DealResponsibilities, Assign, WriteResponsibility, Promise, Relieve)
