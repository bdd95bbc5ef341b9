"""The Stores: shelves, a basket, and the Forge's and the Outfitter's work."""

from typing import NamedTuple

from games.engine.refusal import Refusal
from games.engine.regions import Layout, Leaf, Panel, Region
from games.engine.text import NAME_LIMIT
from guild.fifth_edition.catalogue import GOODS
from guild.headquarters.actions import shopping
from guild.headquarters.actions.purchase import Customer, price_error
from guild.headquarters.rules import prices, shelves, stores
from guild.headquarters.rules.house import House
from guild.headquarters.rules.shelves import FOR_SALE
from guild.headquarters.rules.stores import Order, OrderLine
from guild.headquarters.screens.offers import Offer, choice, offer_cards
from guild.headquarters.screens.tabs import Query, Tab, TabBar, link
from guild.headquarters.selectors.lookups import basket_of

# What most people come for.
FIRST_SHELF = "Provisions"


class Ware(NamedTuple):
    key: str
    name: str
    price: str
    # How many are in the basket, and what a tap on either of its buttons makes that.
    number: int
    more: int
    fewer: int
    top_up: bool = False
    text: str = ""
    bulk: str = ""
    # What would unlock it.
    locked: str = ""


class Search(NamedTuple):
    character: int
    words: str


class ShelfView(NamedTuple):
    character: int
    title: str
    wares: tuple[Ware, ...]


class BasketView(NamedTuple):
    character: int
    wares: tuple[Ware, ...]
    total: str
    gold: str
    rate: int
    price: int | None
    # What rounding the total up leaves unspent.
    spare: str
    why_not: str


def _ware(key: str, name: str, price: str, number: int) -> Ware:
    return Ware(
        key, name, price, number, min(number + 1, stores.MOST_OF_A_GOOD), max(0, number - 1)
    )


def _line(line: OrderLine, order: Order, rate: int) -> Ware:
    price = shelves.in_tokens(line.copper, rate)
    if line.number:
        return _ware(line.key, line.name, price, line.number)
    return Ware(line.key, line.name, price, int(line.key in order.top_ups), 1, 0, True)


def _on_shelf(house: House, key: str, order: Order) -> Ware:
    good, locked = GOODS[key], ""
    try:
        prices.stocked(house, key)
    except Refusal as refusal:
        locked = str(refusal)
    price = shelves.price_tag(good.copper, house.gold_rate)
    ware = _ware(key, good.name, price, order.goods.get(key, 0))
    return ware._replace(text=shelves.description(key), bulk=shelves.bulk(good), locked=locked)


def _browsing(customer: Customer, order: Order, query: Query) -> tuple[Region, ...]:
    """One shelf, or what a search finds on all of them."""
    number, words = customer.character.number, query.get("q", "")[:NAME_LIMIT].strip()
    shelf = query["shelf"] if query.get("shelf") in FOR_SALE else FIRST_SHELF
    title = f"Found for “{words}”" if words else shelf
    keys = shelves.search(words) if words else FOR_SALE[shelf]
    wares = sorted(
        (_on_shelf(customer.house, k, order) for k in keys), key=lambda w: bool(w.locked)
    )
    tabs = tuple(
        Tab(each, "", link(n=number, tab="stores", shelf=each), each == shelf and not words)
        for each in FOR_SALE
    )
    return (
        Leaf("hq-finder", "guild/headquarters/stores.html:finder", Search(number, words)),
        Leaf(
            "hq-tabs-shelves",
            "guild/headquarters/parts.html:tabs",
            TabBar("shelves", "Shelves", tabs),
        ),
        Leaf(
            "hq-shelf",
            "guild/headquarters/stores.html:shelf",
            ShelfView(number, title, tuple(wares)),
        ),
    )


def _basket(customer: Customer, order: Order) -> BasketView:
    lines, rate = stores.lines(order, customer.sheet), customer.house.gold_rate
    try:
        price = shopping.basket_quote(customer, order).price
        why_not = price_error(customer.character.name, customer.tokens, price) or ""
    except Refusal as refusal:
        price, why_not = None, str(refusal)
    copper = sum(line.copper for line in lines)
    return BasketView(
        customer.character.number,
        tuple(_line(line, order, rate) for line in lines),
        shelves.in_tokens(copper, rate),
        stores.gold(copper),
        rate,
        price,
        shelves.spare(copper, rate),
        why_not,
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


def counter(customer: Customer, query: Query) -> Layout:
    order, rate = basket_of(customer.character.id), customer.house.gold_rate
    low = tuple(_line(line, order, rate) for line in stores.top_ups(customer.sheet).values())
    view = ShelfView(customer.character.number, "Top up ammunition", low)
    top_ups = (Leaf("hq-top-ups", "guild/headquarters/stores.html:shelf", view),) if low else ()
    basket = _basket(customer, order)
    contents = Leaf("hq-basket-list", "guild/headquarters/stores.html:contents", basket)
    return Layout(
        stage=(
            *top_ups,
            *_browsing(customer, order, query),
            offer_cards(customer, _crafts(customer)),
        ),
        dock=(Leaf("hq-till", "guild/headquarters/stores.html:till", basket),)
        if basket.wares
        else (),
        panels=(Panel("hq-basket", "The basket", (contents,)),),
    )
