"""Things for sale. A button is drawn from the same quote that its command is checked against."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from games.engine.refusal import Refusal
from games.engine.regions import Leaf, Region, Stack
from guild.headquarters.actions.purchase import Customer, Purchase, beyond_means


class Choice(NamedTuple):
    label: str
    op: str
    arguments: tuple[tuple[str, Hashable], ...]
    # None if it is not to be had at any price.
    price: int | None
    blocked: str


class Blank(NamedTuple):
    """Something to fill in first: a "select", a "check" or a "text"."""

    kind: str
    name: str
    label: str
    options: tuple[tuple[str, str], ...] = ()
    chosen: str = ""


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
    def obstacles(self) -> tuple[str, ...]:
        """What is locked, and the price only if nothing at all can be afforded."""
        locked = (each for each in self.choices if each.price is None)
        locks = [f"{c.label}. {c.blocked}" if self.on_sale else c.blocked for c in locked]
        dear = sorted((each.price, each.blocked) for each in self.on_sale)[:1]
        return tuple(dict.fromkeys(filter(None, [*(reason for _, reason in dear), *locks])))


def choice(customer: Customer, label: str, sale: type[Purchase], **given: Any) -> Choice:
    given["character"] = customer.character.number
    try:
        price = sale.model_construct(None, **given).quote(customer).price
    except Refusal as refusal:
        return Choice(label, sale.op, (), None, str(refusal))
    blocked = beyond_means(customer.character.name, customer.tokens, price) or ""
    return Choice(label, sale.op, (*given.items(), ("price", price)), price, blocked)


def shelf(customer: Customer, offers: list[Offer]) -> Region:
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
