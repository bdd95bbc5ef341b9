"""The Tokens panel: the basket, other payments, and what has been spent."""

from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel
from guild.fifth_edition.catalogue import GOODS, tokens_for
from guild.fifth_edition.inventory import can_be_topped_up
from guild.job.rules.moves.trade import HandTokens, gold, purchases
from guild.job.screens.character import Character, Companion
from guild.sheet.screens.choices import Choice


class BasketRow(NamedTuple):
    key: str
    name: str
    price: str


_FOR_SALE = tuple(
    BasketRow(key, good.name, gold(good.copper))
    for key, good in GOODS.items()
    if good.gold is not None
)


class GoodsList(NamedTuple):
    """A `<datalist>` of what has a list price."""

    id: str
    goods: tuple[BasketRow, ...] = _FOR_SALE


class SpendRow(NamedTuple):
    tokens: int
    what: str


class PurseView(NamedTuple):
    character: int
    tokens: int
    rate: int
    guild_rate: int
    basket: tuple[BasketRow, ...]
    # The whole basket, in gold and in tokens.
    total: str
    price: int
    # The ammunition that can be topped up.
    refills: tuple[Choice, ...]
    companions: tuple[Companion, ...]
    spends: tuple[SpendRow, ...]


def panel(character: Character) -> Panel:
    return Panel("job-purse", "Tokens", (), deferred=partial(_regions, character.number, character))


@memoised
def _regions(number: int, character: Character) -> tuple[Leaf, ...]:
    purse = Leaf(f"c{number}-purse", "guild/job/purse.html:purse", _purse(character))
    # A region of its own, so that it is not sent again whenever the basket changes.
    form = f"basket-{number}"
    goods = Leaf(f"goods-for-{form}", "guild/job/purse.html:goods", GoodsList(f"{form}-goods"))
    return (purse, goods)


def _purse(character: Character) -> PurseView:
    member, rate = character.member, character.surroundings.rate
    basket = purchases(member)
    copper = sum(each.copper for each in basket)
    low = (each for each in character.supplies if can_be_topped_up(member.sheet.items[each.key]))
    return PurseView(
        character.number,
        member.sheet.tokens_carried,
        rate,
        character.surroundings.guild_rate,
        tuple(BasketRow(each.key, each.name, gold(each.copper)) for each in basket),
        gold(copper),
        tokens_for(copper, rate) if rate else 0,
        tuple(Choice(thing.key, thing.label) for thing in low),
        character.companions if HandTokens.is_able(member) else (),
        tuple(SpendRow(spend.tokens, spend.what) for _, spend in sorted(member.spends.items())),
    )
