"""The editors for pay, facilities, prices, Responsibilities, afflictions and injuries."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.regions import Leaf, Region
from games.table.commit.snapshot import Snapshot
from guild.adventure.rules.pay import PAY
from guild.campaign.selectors.state import Facts, facts_of
from guild.fifth_edition.srd import EFFECTS
from guild.headquarters.actions.amendments import Rules
from guild.headquarters.rules.benefits import Benefits
from guild.headquarters.rules.plan import FACILITIES, TARIFF, TARIFF_PARTS, UPGRADES
from guild.headquarters.screens.amendments import changes, closed
from guild.headquarters.screens.tabs import Query, Tab, bar, chosen, link, number_in


def _pay(facts: Facts, query: Query) -> Hashable:
    """Each rate, and how far its wage and bonus are from the default, in percent."""
    pairs = zip(facts.pay.rates, PAY.rates, strict=True)
    return tuple(
        (own, round(100 * (own.wage + own.bonus) / (usual.wage + usual.bonus)) - 100)
        for own, usual in pairs
    )


def _facilities(facts: Facts, query: Query) -> Hashable:
    facility = chosen(query, FACILITIES, "facility")
    others = tuple(
        Tab(
            each.name,
            each.icon,
            link(tab="rules", part="facilities", facility=key),
            key == facility,
        )
        for key, each in FACILITIES.items()
    )
    fields = Benefits.model_fields
    return others, tuple(
        (each, UPGRADES[key], tuple((name, fields[name].title, n) for name, n in each.grants))
        for key, each in facts.house.plan.upgrades.items()
        if each.facility == facility
    )


def _prices(facts: Facts, query: Query) -> Hashable:
    tariff = facts.house.plan.tariff
    return tuple(
        (
            key,
            part.title,
            tuple(zip(part.labels, getattr(tariff, key), getattr(TARIFF, key), strict=True)),
        )
        for key, part in TARIFF_PARTS.items()
    )


def _responsibilities(facts: Facts, query: Query) -> Hashable:
    deck = facts.responsibilities
    return deck.cards, deck.card(number_in(query, "card"))


def _harm(facts: Facts, query: Query) -> Hashable:
    tables = facts.harm_tables
    return (
        tuple((row.name, row.faces, row.effect) for row in tables.afflictions),
        tuple((row.name, row.dc or "") for row in tables.injuries),
        tuple((key, effect.text) for key, effect in EFFECTS.items()),
    )


class Editor(NamedTuple):
    title: str
    rules: Rules
    view: Callable[[Facts, Query], Hashable]


# By the name of its macro.
EDITORS = {
    "pay": Editor("Pay", "pay", _pay),
    "facilities": Editor("Facilities", "facilities", _facilities),
    "prices": Editor("Prices", "prices", _prices),
    "responsibilities": Editor("Responsibilities", "responsibilities", _responsibilities),
    "harm": Editor("Afflictions and injuries", "harm_tables", _harm),
}


def editor(snapshot: Snapshot, viewer: Viewer, query: Query) -> tuple[Region, ...]:
    if viewer.is_screen:
        raise Refusal("The shared screen only watches. Edit these from a member’s own screen.")
    part = chosen(query, EDITORS, "part")
    tabs = tuple(
        Tab(each.title, "", link(tab="rules", part=key), key == part)
        for key, each in EDITORS.items()
    )
    view = (EDITORS[part].view(facts_of(snapshot), query), closed(snapshot, viewer))
    return (
        *bar(viewer, "Rules", tabs),
        Leaf("hq-editor", f"guild/headquarters/house_rules.html:{part}", view),
        changes(snapshot, viewer, EDITORS[part].rules),
    )
