"""Tokens in the field. Each spend is kept, for the ledger to post at the debriefing."""

from typing import Annotated, NamedTuple

from pydantic import Field

from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.reports import Flow
from games.engine.text import LINE_LIMIT, Name, OptionalName, count, listing
from guild.fifth_edition import inventory, usage
from guild.fifth_edition.catalogue import GOODS, tokens_for
from guild.job.rules.moves.base import Act, Deed, JobMove, Key, Number
from guild.job.rules.moves.packing import base_named, burden
from guild.job.rules.state import Job, Member, Spend

MOST_LINES = 30
MOST_SPENDS = 200
# A step of an ammunition die costs a fifth of a full stack.
STEPS_TO_THE_PRICE = 5
Tokens = Annotated[int, Field(ge=1, le=1_000_000)]


class Purchase(NamedTuple):
    # A key of the catalogue, or "refill:" and the key of a stack of ammunition.
    key: str
    name: str
    copper: int


def purchases(member: Member) -> list[Purchase]:
    """The basket, priced. A top-up of ammunition that is full or gone is left out."""
    lines = []
    for key, number in sorted(member.basket.items()):
        if key in GOODS:
            name = GOODS[key].name + (f" ×{number}" if number > 1 else "")
            lines.append(Purchase(key, name, GOODS[key].copper * number))
        elif (item := member.sheet.items.get(key.removeprefix("refill:"))) and item.supply:
            full, now = (usage.rung("ammunition", d) for d in (item.supply.full, item.supply.die))
            copper = -(-GOODS[item.base].copper * (full - now) // STEPS_TO_THE_PRICE)
            lines += [Purchase(key, f"{item.name} topped up", copper)] * (full > now)
    return lines


def gold(copper: int) -> str:
    return f"{copper / 100:,.2f}".removesuffix(".00") + " gold"


def _price(act: Act, copper: int) -> int:
    act.context.rely("merchant_rate")
    if not act.job.rate:
        raise Refusal("This merchant will not take Requisition Tokens. Try another.")
    return tokens_for(copper, act.job.rate)


def _pay(act: Act, tokens: int, what: str, to: int | None = None) -> None:
    if tokens > act.sheet.tokens_carried:
        pocket = count(act.sheet.tokens_carried, "token")
        raise Refusal(f"That takes {tokens:,}, and {act.name} carries {pocket}. Ask a companion.")
    if len(act.member.spends) >= MOST_SPENDS:
        raise Refusal(f"One job records {MOST_SPENDS} payments a character. A companion can pay.")
    if tokens:
        act.sheet.tokens_carried -= tokens
        act.member.spends[act.context.number] = Spend(tokens=tokens, what=what[:LINE_LIMIT], to=to)


class AddToBasket(Deed):
    op = "job.add_to_basket"
    name: OptionalName = ""
    count: int = Field(default=1, ge=1, le=100, title="How many")
    refill: Key = ""

    def do(self, act: Act) -> None:
        key = f"refill:{self.refill}" if self.refill else base_named(self.name)
        if self.refill and inventory.supply_of(act.sheet, self.refill).kind == "flask":
            raise Refusal("Only the Guild's Workshop sells liquids for a flask.")
        if not self.refill and (not key or GOODS[key].gold is None):
            raise Refusal("That has no list price. Pick a name from the list, or pay for it below.")
        if self.refill:
            act.rely("items", self.refill, "place")
        act.member.basket[key] = self.count
        if len(act.member.basket) > MOST_LINES:
            raise Refusal(f"A basket holds {MOST_LINES} things. Pay for these first.")


class PutBack(Deed):
    op = "job.put_back"
    needs = "nothing"
    key: Key

    def do(self, act: Act) -> None:
        act.member.basket.pop(self.key, None)


class Buy(Deed):
    op = "job.buy"
    # The price that the buyer was shown.
    tokens: Number

    def do(self, act: Act) -> None:
        lines = purchases(act.member)
        if not lines:
            raise Refusal("The basket is empty. Add something first.")
        copper = sum(line.copper for line in lines)
        if (tokens := _price(act, copper)) != self.tokens:
            raise Refusal(f"The price is now {count(tokens, 'token')}. Look again before paying.")
        what = listing(line.name for line in lines)
        _pay(act, tokens, what)
        for line in lines:
            if line.key in GOODS:
                inventory.add_goods(act.sheet, line.key, act.member.basket[line.key])
            else:
                inventory.refill(act.sheet, line.key.removeprefix("refill:"))
        act.member.basket = {}
        notes = [f"{gold(copper)} at {act.job.rate} gold a token.", *burden(act.sheet)]
        act.context.say(f"{act.name} pays {count(tokens, 'token')}: {what}.", notes=notes)


class Pay(Deed):
    """Anything with no list price: a bribe, a bed, a ferry."""

    op = "job.pay"
    what: Name = Field(title="What it is for")
    amount: Tokens
    in_gold: bool = False

    def do(self, act: Act) -> None:
        tokens = _price(act, self.amount * 100) if self.in_gold else self.amount
        _pay(act, tokens, self.what)
        notes = [f"{self.amount:,} gold at {act.job.rate} gold a token."] * self.in_gold
        act.context.say(f"{act.name} pays {count(tokens, 'token')}: {self.what}.", notes=notes)


class HandTokens(Deed):
    op = "job.hand_tokens"
    needs = "alive"
    to: Number
    amount: Tokens

    def do(self, act: Act) -> None:
        taker = act.companion(self.to).sheet
        if self.to == self.character or taker.fate != "alive":
            raise Refusal("Choose a companion who is still in play.")
        _pay(act, self.amount, f"Handed to {taker.name}", self.to)
        taker.tokens_carried += self.amount
        act.context.say(
            f"{act.name} hands {taker.name} {count(self.amount, 'token')}.",
            notes=burden(taker),
            flows=[Flow(f"purse-{self.character}", f"purse-{self.to}", self.amount)],
        )


class SetMerchant(JobMove):
    op = "job.set_merchant"
    rate: int | None = Field(default=None, ge=0, le=1000, title="Gold for a token")

    def make(self, job: Job, context: MoveContext) -> None:
        if self.rate == job.merchant_rate:
            return
        job.merchant_rate = self.rate
        if self.rate is None:
            context.say(f"Merchants give the Guild's rate again: {job.rate} gold a token.")
        else:
            offer = f"gives {self.rate} gold for a token" if self.rate else "refuses tokens"
            context.say(f"This merchant {offer}.")


MOVES = (AddToBasket, PutBack, Buy, Pay, HandTokens, SetMerchant)
