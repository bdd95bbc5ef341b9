"""Tokens in the field. Each spend is kept, for the ledger to post at the debriefing."""

from typing import Annotated, NamedTuple

from pydantic import Field

from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.reports import Flow
from games.engine.text import LINE_LIMIT, Name, OptionalName, count, listing
from guild.fifth_edition import inventory, loot
from guild.fifth_edition.catalogue import GOODS, tokens_for
from guild.job.rules.moves.actor import Actor
from guild.job.rules.moves.base import CharacterMove, JobMove, Key, Number
from guild.job.rules.moves.packing import burden
from guild.job.rules.state import Job, Member, Spend

MOST_LINES = 30
MOST_OF_A_GOOD = 100
MOST_SPENDS = 200
Tokens = Annotated[int, Field(ge=1, le=1_000_000)]


class BasketLine(NamedTuple):
    # A key of the catalogue, or "refill:" and the key of a stack of ammunition.
    key: str
    name: str
    copper: int


def purchases(member: Member) -> list[BasketLine]:
    """The basket, priced. A top-up of ammunition that is full or gone is left out."""
    lines = []
    for key, number in sorted(member.basket.items()):
        if key in GOODS:
            pieces = number * (GOODS[key].pieces if GOODS[key].ammunition else 1)
            name = GOODS[key].name + (f" ×{pieces}" if pieces > 1 else "")
            lines.append(BasketLine(key, name, GOODS[key].copper * number))
        elif (item := member.sheet.items.get(key.removeprefix("refill:"))) and item.supply:
            steps = inventory.steps_below_full(item.supply)
            copper = inventory.top_up_copper(item, steps)
            lines += [BasketLine(key, f"{item.name} topped up", copper)] * (steps > 0)
    return lines


def gold(copper: int) -> str:
    return f"{copper / 100:,.2f}".removesuffix(".00") + " gold"


def _price(actor: Actor, copper: int) -> int:
    actor.context.rely("merchant_rate")
    if not actor.job.rate:
        raise Refusal("This merchant will not take Requisition Tokens. Try another.")
    return tokens_for(copper, actor.job.rate)


def _pay(actor: Actor, tokens: int, what: str, to: int | None = None) -> None:
    if tokens > actor.sheet.tokens_carried:
        pocket = count(actor.sheet.tokens_carried, "token")
        raise Refusal(f"That takes {tokens:,}, and {actor.name} carries {pocket}. Ask a companion.")
    if len(actor.member.spends) >= MOST_SPENDS:
        raise Refusal(f"One job records {MOST_SPENDS} payments a character. A companion can pay.")
    if tokens:
        actor.sheet.tokens_carried -= tokens
        actor.member.spends[actor.context.number] = Spend(
            tokens=tokens, what=what[:LINE_LIMIT], to=to
        )


class AddToBasket(CharacterMove):
    op = "job.add_to_basket"
    name: OptionalName = ""
    count: int = Field(default=1, ge=1, le=100, title="How many")
    refill: Key = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            basket = actor.member.basket
            if self.refill:
                if inventory.supply_of(actor.sheet, self.refill).kind == "flask":
                    raise Refusal("Only the Guild's Workshop sells liquids for a flask.")
                if not inventory.can_be_topped_up(actor.sheet.items[self.refill]):
                    raise Refusal("Only ordinary ammunition that has been used can be topped up.")
                actor.rely("items", self.refill, "place")
                basket[f"refill:{self.refill}"] = 1
            else:
                key, number = loot.for_sale(self.name, self.count)
                basket[key] = basket.get(key, 0) + number
                if basket[key] > MOST_OF_A_GOOD:
                    raise Refusal(f"A basket holds {MOST_OF_A_GOOD} of one thing. Add fewer.")
            if len(actor.member.basket) > MOST_LINES:
                raise Refusal(f"A basket holds {MOST_LINES} things. Pay for these first.")


class PutBack(CharacterMove):
    op = "job.put_back"
    needs = "nothing"
    key: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.member.basket.pop(self.key, None)


class Buy(CharacterMove):
    op = "job.buy"
    # The price that the buyer was shown.
    tokens: Number

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            lines = purchases(actor.member)
            if not lines:
                raise Refusal("The basket is empty. Add something first.")
            copper = sum(line.copper for line in lines)
            if (tokens := _price(actor, copper)) != self.tokens:
                raise Refusal(
                    f"The price is now {count(tokens, 'token')}. Look again before paying."
                )
            what = listing(line.name for line in lines)
            _pay(actor, tokens, what)
            for line in lines:
                if line.key in GOODS:
                    inventory.add_goods(actor.sheet, line.key, actor.member.basket[line.key])
                else:
                    inventory.refill(actor.sheet, line.key.removeprefix("refill:"))
            actor.member.basket = {}
            notes = [f"{gold(copper)} at {job.rate} gold a token.", *burden(actor.sheet)]
            context.say(f"{actor.name} pays {count(tokens, 'token')}: {what}.", notes=notes)


class Pay(CharacterMove):
    """Anything with no list price: a bribe, a bed, a ferry."""

    op = "job.pay"
    what: Name = Field(title="What it is for")
    amount: Tokens
    in_gold: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            tokens = _price(actor, self.amount * 100) if self.in_gold else self.amount
            _pay(actor, tokens, self.what)
            notes = [f"{self.amount:,} gold at {job.rate} gold a token."] * self.in_gold
            context.say(f"{actor.name} pays {count(tokens, 'token')}: {self.what}.", notes=notes)


class HandTokens(CharacterMove):
    op = "job.hand_tokens"
    needs = "alive"
    to: Number
    amount: Tokens

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            taker = actor.companion(self.to).sheet
            if self.to == self.character or taker.fate != "alive":
                raise Refusal("Choose a companion who is still in play.")
            _pay(actor, self.amount, f"Handed to {taker.name}", self.to)
            taker.tokens_carried += self.amount
            context.say(
                f"{actor.name} hands {taker.name} {count(self.amount, 'token')}.",
                notes=burden(taker),
                flows=[Flow(f"purse-{self.character}", f"purse-{self.to}", self.amount)],
            )


class SetMerchant(JobMove):
    op = "job.set_merchant"
    rate: int | None = Field(default=None, ge=0, le=1000, title="Gold for a token")

    def apply(self, job: Job, context: MoveContext) -> None:
        if self.rate == job.merchant_rate:
            return
        job.merchant_rate = self.rate
        if self.rate is None:
            context.say(f"Merchants give the Guild's rate again: {job.rate} gold a token.")
        else:
            offer = f"gives {self.rate} gold for a token" if self.rate else "refuses tokens"
            context.say(f"This merchant {offer}.")


MOVES = (AddToBasket, PutBack, Buy, Pay, HandTokens, SetMerchant)
