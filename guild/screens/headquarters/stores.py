"""The Stores: shelves, a basket, and the Forge's and the Outfitter's work."""

from typing import NamedTuple

from django.utils.text import slugify

from games.rules.refusal import Refusal
from games.rules.regions import Layout, Leaf, Panel, Stack
from guild.actions.headquarters import shopping
from guild.actions.headquarters.purchase import Customer, beyond_means
from guild.facts.headquarters import basket_of
from guild.rules.headquarters import prices, stores
from guild.rules.headquarters.stores import Order, OrderLine
from guild.rules.sheet.catalogue import SHELVES
from guild.screens.headquarters.offers import Offer, choice, shelf


class Ware(NamedTuple):
    key: str
    name: str
    gold: str
    # How many are in the basket, and what a tap on either of its buttons makes that.
    number: int
    more: int
    fewer: int
    top_up: bool = False


class ShelfView(NamedTuple):
    character: int
    title: str
    wares: tuple[Ware, ...]
    # What unlocks things, and their names.
    locked: tuple[tuple[str, tuple[str, ...]], ...] = ()


class BasketView(NamedTuple):
    character: int
    wares: tuple[Ware, ...]
    gold: str
    rate: int
    price: int | None
    blocked: str


def _ware(key: str, name: str, copper: int, number: int) -> Ware:
    more = min(number + 1, stores.MOST_OF_A_GOOD)
    return Ware(key, name, stores.gold(copper), number, more, max(0, number - 1))


def _top_up(line: OrderLine, order: Order) -> Ware:
    return Ware(
        line.key, line.name, stores.gold(line.copper), int(line.key in order.top_ups), 1, 0, True
    )


def _shelf(customer: Customer, title: str, order: Order) -> ShelfView:
    wares = []
    locked: dict[str, list[str]] = {}
    for key, good in SHELVES[title].items():
        if good.gold is None:
            continue
        try:
            prices.stocked(customer.house, key)
            wares.append(_ware(key, good.name, good.copper, order.goods.get(key, 0)))
        except Refusal as refusal:
            locked.setdefault(str(refusal), []).append(good.name)
    why = tuple((reason, tuple(names)) for reason, names in locked.items())
    return ShelfView(customer.character.number, title, tuple(wares), why)


def _basket(customer: Customer, order: Order) -> BasketView:
    lines = stores.lines(order, customer.sheet)
    wares = tuple(
        _ware(line.key, line.name, line.copper, line.number)
        if line.number
        else _top_up(line, order)
        for line in lines
    )
    try:
        price = shopping.basket_quote(customer, order).price
        blocked = beyond_means(customer.character.name, customer.tokens, price) or ""
    except Refusal as refusal:
        price, blocked = None, str(refusal)
    gold = stores.gold(sum(line.copper for line in lines))
    return BasketView(
        customer.character.number, wares, gold, customer.house.gold_rate, price, blocked
    )


def _crafts(customer: Customer) -> list[Offer]:
    plain = {key: i.name for key, i in customer.sheet.items.items() if shopping.can_be_silvered(i)}
    blades = tuple(choice(customer, name, shopping.Silver, item=key) for key, name in plain.items())
    fit = choice(customer, "Have one fitted", shopping.FitPack)
    slots = f"{customer.house.benefits.pack_slots} more inventory slots, for good."
    silvering = Offer(
        "silver", "sparkles", "Silvering", "One weapon, or one stack of ammunition.", blades
    )
    return [
        *([silvering] if blades else []),
        Offer("pack", "backpack", "A fitted pack", slots, (fit,)),
    ]


def counter(customer: Customer) -> Layout:
    order, number = basket_of(customer.character.id), customer.character.number
    low = tuple(_top_up(line, order) for line in stores.top_ups(customer.sheet).values())
    shelves = [ShelfView(number, "Top up ammunition", low)] if low else []
    shelves += [_shelf(customer, title, order) for title in SHELVES]
    leaves = tuple(
        Leaf(f"hq-shelf-{slugify(each.title)}", "headquarters/stores.html:shelf", each)
        for each in shelves
        if each.wares or each.locked
    )
    basket = _basket(customer, order)
    contents = Leaf("hq-basket-list", "headquarters/stores.html:contents", basket)
    return Layout(
        stage=(Stack("hq-shelves", leaves, "column"), shelf(customer, _crafts(customer))),
        dock=(Leaf("hq-till", "headquarters/stores.html:till", basket),) if basket.wares else (),
        panels=(Panel("hq-basket", "The basket", (contents,)),),
    )
