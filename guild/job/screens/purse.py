"""The Tokens panel: the basket, other payments, and what has been spent."""

from typing import NamedTuple

from games.engine.regions import Leaf, Panel
from guild.fifth_edition.catalogue import tokens_for
from guild.job.rules.moves.trade import gold, purchases
from guild.job.screens.character import Character, Companion
from guild.job.screens.pack import goods_list
from guild.sheet.screens.choices import Choice


class BasketRow(NamedTuple):
    key: str
    name: str
    price: str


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
    purse = Leaf(f"c{character.number}-purse", "guild/job/purse.html:purse", _purse(character))
    return Panel("job-purse", "Tokens", (purse, goods_list(f"basket-{character.number}")))


def _purse(character: Character) -> PurseView:
    member, rate = character.member, character.surroundings.rate
    basket = purchases(member)
    copper = sum(each.copper for each in basket)
    low = (
        thing
        for thing in character.supplies
        if thing.kind == "ammunition" and thing.gauge and not thing.gauge.is_full
    )
    return PurseView(
        character.number,
        member.sheet.tokens_carried,
        rate,
        character.surroundings.guild_rate,
        tuple(BasketRow(each.key, each.name, gold(each.copper)) for each in basket),
        gold(copper),
        tokens_for(copper, rate) if rate else 0,
        tuple(Choice(thing.key, thing.label) for thing in low),
        character.companions,
        tuple(SpendRow(spend.tokens, spend.what) for _, spend in sorted(member.spends.items())),
    )
