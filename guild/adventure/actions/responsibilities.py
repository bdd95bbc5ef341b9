"""Handing out Responsibilities."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from games.engine.commands import Who
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import Name, OptionalLine
from games.table.commit.action import AlreadySo
from games.table.commit.snapshot import Snapshot
from guild.adventure.actions.base import AdventureAction, empty_party_error, outing_of
from guild.adventure.rules import responsibilities
from guild.adventure.rules.pay import Tokens
from guild.adventure.rules.responsibilities import Card
from guild.campaign.actions.context import GuildContext, Number
from guild.campaign.rules.phases import Phase
from guild.campaign.selectors.state import AdventureFacts, DutyFacts, Outing, facts_of
from guild.models import Responsibility

MOST_EACH = 6

Bonus = Annotated[Tokens, Field(title="The bonus")]


def duty_of(adventure: AdventureFacts, number: int) -> tuple[Outing, DutyFacts]:
    for outing in adventure.party:
        for duty in outing.duties:
            if duty.number == number:
                return outing, duty
    raise Refusal("Nobody holds that Responsibility any more.")


def change_duty(outing: Outing, duty: DutyFacts, **fields: object) -> None:
    Responsibility.objects.filter(holder=outing.id, number=duty.number).update(**fields)


def from_card(context: GuildContext, adventure: AdventureFacts, card: Card) -> DutyFacts:
    bonus = card.pays(adventure.briefing.rate(context.facts.pay).bonus)
    return DutyFacts(0, card.number, card.name, card.paid_if, card.asks, bonus, True)


def players_of(context: GuildContext, *outings: Outing) -> list[int]:
    return [context.character(outing.character).seat for outing in outings]


def dealt(context: GuildContext, adventure: AdventureFacts, hands: int) -> list[DutyFacts]:
    held = {duty.card for duty in adventure.duties.values() if duty.card}
    cards = responsibilities.deal(context.facts.responsibilities, hands, held, context.dice)
    return [from_card(context, adventure, card) for card in cards]


def chosen(context: GuildContext, adventure: AdventureFacts, number: int) -> DutyFacts:
    card = context.facts.responsibilities.card(number)
    if card is None:
        raise Refusal("That Responsibility is not in the guild’s deck. Choose another.")
    return from_card(context, adventure, card)


def give(
    context: GuildContext, adventure: AdventureFacts, hands: Sequence[tuple[Outing, DutyFacts]]
) -> list[str]:
    # Numbering from the journal entry means that a removed one's number is never reused.
    first = max([context.number, *adventure.duties]) + 1
    rows, notes = [], []
    for number, (outing, duty) in enumerate(hands, first):
        name = context.character(outing.character).name
        if len(outing.duties) >= MOST_EACH:
            raise Refusal(f"{name} already has {MOST_EACH} Responsibilities. Take one away first.")
        rows.append(Responsibility(holder_id=outing.id, **duty._replace(number=number)._asdict()))
        notes.append(f"{name} is {duty.name}, for {duty.bonus:,} RT.")
    Responsibility.objects.bulk_create(rows)
    return notes


class AtBriefing(AdventureAction):
    phases = (Phase.BRIEFING,)


class DealDuties(AtBriefing):
    """One each, for whoever has none."""

    op = "guild.deal_duties"

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        return super().state_error(snapshot, viewer) or empty_party_error(facts_of(snapshot))

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        idle = context.dice.shuffled([each for each in adventure.party if not each.duties])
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
        if any(duty.card == self.card for duty in outing.duties):
            raise AlreadySo
        duty = chosen(context, adventure, self.card)
        if any(each.card == self.card for each in adventure.duties.values()):
            raise Refusal(f"Somebody is already {duty.name}. Choose another.")
        (note,) = give(context, adventure, [(outing, duty)])
        told = note if context.viewer.is_gm else f"A volunteer! {note}"
        context.say(told, concerns=players_of(context, outing))


class WriteDuty(AtBriefing):
    op = "guild.write_duty"

    character: Number
    name: Annotated[Name, Field(title="The Responsibility")]
    paid_if: OptionalLine = ""
    bonus: Bonus

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        duty = DutyFacts(0, None, self.name, self.paid_if, "", self.bonus, True)
        outing = outing_of(context, adventure, self.character)
        (note,) = give(context, adventure, [(outing, duty)])
        context.say(note, concerns=players_of(context, outing))


class Promise(AtBriefing):
    op = "guild.promise"

    duty: Number
    bonus: Bonus
    # The condition, reworded with whatever deadline or amount the GM names.
    paid_if: OptionalLine | None = None

    def stored(self, context: GuildContext) -> Mapping[str, object]:
        _, duty = duty_of(self.current(context), self.duty)
        return {"bonus": duty.bonus, "paid_if": duty.paid_if}

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        outing, duty = duty_of(adventure, self.duty)
        paid_if = duty.paid_if if self.paid_if is None else self.paid_if
        if (self.bonus, paid_if) == (duty.bonus, duty.paid_if):
            raise AlreadySo
        change_duty(outing, duty, bonus=self.bonus, paid_if=paid_if)
        told = f"{duty.name} now pays {self.bonus:,} RT. {paid_if}".strip()
        context.say(told, concerns=players_of(context, outing))


class Relieve(AtBriefing):
    op = "guild.relieve"

    duty: Number

    def apply(self, context: GuildContext) -> None:
        adventure = self.current(context)
        outing, duty = duty_of(adventure, self.duty)
        Responsibility.objects.filter(holder=outing.id, number=duty.number).delete()
        holder = context.character(outing.character)
        context.say(f"{holder.name} is no longer {duty.name}.", concerns=[holder.seat])


ACTIONS = (DealDuties, Assign, WriteDuty, Promise, Relieve)
