"""What the headquarters charges, in Requisition Tokens."""

from games.engine.refusal import Refusal
from guild.fifth_edition import catalogue, usage
from guild.fifth_edition.growth import TOP_LEVEL
from guild.fifth_edition.origins import Size
from guild.fifth_edition.srd import FLASKS, LIQUIDS
from guild.fifth_edition.usage import Die
from guild.headquarters.rules.house import House

LEVELS_A_FEE = 4


def _share(price: int, percent: int) -> int:
    return -(-price * percent // 100)


def offered(house: House, benefit: str) -> int:
    """The value for a service, or a refusal that says what unlocks it."""
    value: int | None = getattr(house.benefits, benefit)
    if value is None:
        raise Refusal(house.unlocking(benefit))
    return value


def list_price(house: House, level: int) -> int:
    return house.plan.tariff.levels[level - 2]


def mentored(house: House, level: int, best: int) -> bool:
    """Whether the Mentors' Bench applies. `best` is the level of the highest living character."""
    gap = house.benefits.mentor_gap
    return gap is not None and level <= best - gap


def level_price(house: House, level: int, best: int = 1) -> int:
    if level > TOP_LEVEL:
        raise Refusal(f"There is nothing above level {TOP_LEVEL}.")
    if level > house.benefits.level_cap:
        needs = house.unlocking("level_cap", lambda cap: cap >= level)
        raise Refusal(f"The Training Room stops at level {house.benefits.level_cap}. {needs}")
    percent = house.benefits.mentor_percent if mentored(house, level, best) else 100
    return _share(list_price(house, level), percent)


def second_class_price(house: House, level: int) -> int:
    """For a character who is now of this level."""
    percent = offered(house, "second_class_percent")
    if level >= TOP_LEVEL:
        raise Refusal(f"At level {TOP_LEVEL} there is no level left to put in a second class.")
    return _share(list_price(house, level + 1), percent)


def fee(house: House, level: int) -> int:
    return house.plan.tariff.fees[(level - 1) // LEVELS_A_FEE]


def service_price(house: House, benefit: str, level: int) -> int:
    """A benefit named `..._fees` is counted in fees, and any other in tokens."""
    value = offered(house, benefit)
    return value * fee(house, level) if benefit.endswith("_fees") else value


def flask_price(house: House, size: Size) -> int:
    at = list(FLASKS).index(size)
    if size not in house.benefits.flasks:
        raise Refusal(house.unlocking("flask_sizes", lambda sizes: sizes > at))
    return house.plan.tariff.flasks[at]


def fill_price(house: House, liquid: str, now: Die, to: Die) -> int:
    if liquid not in LIQUIDS:
        raise Refusal("The Workshop does not brew that. Choose one of its liquids.")
    grade = LIQUIDS[liquid].grade
    if grade > house.benefits.liquid_grade:
        raise Refusal(house.unlocking("liquid_grade", lambda best: best >= grade))
    doses = usage.mean_uses("flask", to) - usage.mean_uses("flask", now)
    return doses * house.plan.tariff.doses[grade - 1]


def stocked(house: House, key: str) -> catalogue.Good:
    good = catalogue.good(key)
    if good.gold is None:
        raise Refusal(f"{good.name} is not sold. Choose something from the shelves.")
    gold = good.gold
    if gold > house.benefits.stores_gold:
        raise Refusal(house.unlocking("stores_gold", lambda limit: limit >= gold))
    return good
