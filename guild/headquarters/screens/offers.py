"""Things for sale. A button is drawn from the same quote that its command is checked against."""

from collections.abc import Hashable
from typing import Any, Literal, NamedTuple

from games.engine.refusal import Refusal
from games.engine.regions import Leaf, Region, Stack
from games.engine.text import NAME_LIMIT
from guild.campaign.screens.options import Option
from guild.headquarters.actions.purchase import Customer, Purchase, price_error


class Choice(NamedTuple):
    label: str
    op: str
    # The items of a dict, which would not be hashable.
    arguments: tuple[tuple[str, Hashable], ...]
    # None if it is not to be had at any price.
    price: int | None
    why_not: str


class Blank(NamedTuple):
    """A field to fill in before buying."""

    kind: Literal["select", "check", "text"]
    name: str
    label: str
    # For "text", they are suggestions.
    options: tuple[Option, ...] = ()
    chosen: str = ""
    max_length: int = NAME_LIMIT


class Offer(NamedTuple):
    key: str
    icon: str
    title: str
    text: str
    choices: tuple[Choice, ...]
    blanks: tuple[Blank, ...] = ()

    @property
    def on_sale(self) -> tuple[Choice, ...]:
        return tuple(each for each in self.choices if each.price is not None)

    @property
    def why_not(self) -> tuple[str, ...]:
        """What is locked, and the price, if not even the cheapest is affordable."""
        locked = (each for each in self.choices if each.price is None)
        locks = [f"{c.label}. {c.why_not}" if self.on_sale else c.why_not for c in locked]
        dear = sorted((each.price, each.why_not) for each in self.on_sale)[:1]
        return tuple(dict.fromkeys(filter(None, [*(reason for _, reason in dear), *locks])))


def choice(customer: Customer, label: str, sale: type[Purchase], **given: Any) -> Choice:
    given["character"] = customer.character.number
    try:
        price = sale.model_construct(None, **given).quote(customer).price
    except Refusal as refusal:
        return Choice(label, sale.op, (), None, str(refusal))
    why_not = price_error(customer.character.name, customer.tokens, price) or ""
    return Choice(label, sale.op, (*given.items(), ("price", price)), price, why_not)


def offer_cards(customer: Customer, offers: list[Offer]) -> Region:
    """Whatever is locked goes last."""
    cards = (
        Leaf(
            f"hq-offer-{customer.character.number}-{each.key}",
            "guild/headquarters/spend.html:offer",
            each,
        )
        for each in sorted(offers, key=lambda each: not each.on_sale)
    )
    return Stack("hq-offers", tuple(cards), "grid hq-cards")
