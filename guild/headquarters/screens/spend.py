"""The page where one character spends their tokens."""

from typing import NamedTuple

from msgspec.structs import replace

from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.regions import Layout, Leaf, Region
from games.table.commit.snapshot import Snapshot
from guild.campaign.screens.options import Option
from guild.campaign.selectors.state import CharacterState, guild_of
from guild.fifth_edition.health import BREAKING_POINT
from guild.fifth_edition.library import homebrew_in
from guild.headquarters.actions.gifts import recipient_error
from guild.headquarters.actions.purchase import Customer
from guild.headquarters.rules.motions import MotionKind
from guild.headquarters.screens import counters, levels, stores
from guild.headquarters.screens.motions import motion_cards
from guild.headquarters.screens.offers import offer_cards
from guild.headquarters.screens.receipts import receipt_list, receipt_view
from guild.headquarters.screens.tabs import Query, Tab, TabBar, bar, chosen, link, number_in
from guild.ledger.rules import accounts
from guild.ledger.screens.balances import correction

TABS = {
    "training": ("Training", "swords"),
    "stores": ("Stores", "package"),
    "flasks": ("Flasks", "flask-conical"),
    "care": ("Care", "heart-pulse"),
    "job": ("The job", "caravan"),
    "own": ("Our own", "store"),
    "gifts": ("Gifts", "gift"),
}
_COUNTERS = {
    "flasks": counters.workshop,
    "care": counters.infirmary,
    "job": counters.for_the_job,
    "own": counters.own_wares,
}


class Purse(NamedTuple):
    name: str
    tokens: int
    href: str
    current: bool


class Meter(NamedTuple):
    label: str
    value: int
    most: int
    tone: str


class OtherPlayer(NamedTuple):
    name: str
    # Where to spend on their behalf.
    href: str


class GiftView(NamedTuple):
    giver: int
    tokens: int
    takers: tuple[Option, ...]


class PursesView(NamedTuple):
    own: tuple[Purse, ...]
    identity: str
    meters: tuple[Meter, ...]
    # For the chair: the players who have no device.
    others: tuple[OtherPlayer, ...]


def _purses(customer: Customer, viewer: Viewer, tab: str) -> Region:
    guild, sheet, numbers = customer.guild, customer.sheet, customer.character.numbers
    own = tuple(
        Purse(c.name, guild.tokens(c.number), link(n=c.number, tab=tab), c is customer.character)
        for c in guild.rosters[customer.character.seat]
    )
    meters = {
        "care": (Meter("Stress", sheet.stress, BREAKING_POINT, "warn"),),
        "stores": (Meter("Slots", numbers.load.total, numbers.capacity, "accent"),),
    }
    others = tuple(
        OtherPlayer(person.name, f"../as/{person.seat}/spend/")
        for person in customer.party.players
        if viewer.is_gm and not person.has_device
    )
    shown = meters.get("stores" if tab == "flasks" else tab, ())
    view = PursesView(own, f"{sheet.ancestry} {sheet.calling}", shown, others)
    return Leaf("hq-purses", "guild/headquarters/spend.html:purses", view)


def _gifts(customer: Customer) -> Region:
    guild, party, giver = customer.guild, customer.party, customer.character
    takers = tuple(
        Option(each.number, f"{each.name} ({party.name(each.seat)})")
        for each in guild.living(party)
        if recipient_error(guild, party, giver, each) is None
    )
    return Leaf(
        "hq-gift",
        "guild/headquarters/spend.html:gift",
        GiftView(giver.number, customer.tokens, takers),
    )


def _shopper(snapshot: Snapshot, viewer: Viewer, query: Query) -> CharacterState:
    """The character asked for; or else the one who is going on the job, or last went.

    One who is away is still chosen, so that an open page never switches purse at a departure.
    """
    guild, wanted = guild_of(snapshot), number_in(query, "n")
    if viewer.seat is None:
        raise Refusal("The shared screen only watches. Spend from a player’s own screen.")
    roster = guild.rosters[viewer.seat]
    if not roster:
        raise Refusal("You have no characters yet. Draft some rookies first.")
    return min(
        roster,
        key=lambda each: (
            each.number != wanted,
            not (guild.adventure and guild.adventure.outing(each.number)),
        ),
    )


def fetch(snapshot: Snapshot, viewer: Viewer, query: Query) -> Layout:
    guild, shopper = guild_of(snapshot), _shopper(snapshot, viewer, query)
    titles = {key: each for key, each in TABS.items() if key != "own" or guild.house.plan.wares}
    tab = chosen(query, titles)
    customer = Customer(guild, snapshot.table.party, shopper)
    top = (_purses(customer, viewer, tab),)
    if guild.away(shopper.number):
        away = f"{shopper.name} is away on the job, and can spend here again after the payout."
        return Layout(stage=(*top, Leaf("hq-away", "guild/headquarters/parts.html:empty", away)))
    tabs = tuple(
        Tab(*each, link(n=shopper.number, tab=key), key == tab) for key, each in titles.items()
    )
    if tab == "stores":
        body = stores.counter(customer, query)
    elif tab == "training":
        body = Layout(stage=levels.training_room(customer, homebrew_in(snapshot.keepsakes)))
    elif tab == "gifts":
        body = Layout(stage=(_gifts(customer),))
    else:
        body = Layout(stage=(offer_cards(customer, _COUNTERS[tab](customer)),))
    own = [each for each in customer.receipts if each.character == shopper.number]
    latest = tuple(
        Leaf(
            "hq-latest",
            "guild/headquarters/parts.html:latest",
            receipt_view(snapshot, viewer, each),
        )
        for each in own[:1]
    )
    stage = (
        *top,
        *bar(viewer, TabBar("counters", "Counters", tabs)),
        *(motion_cards(snapshot, viewer, MotionKind.LOAN) if tab == "job" else ()),
        *body.stage,
        Leaf("hq-small-print", "guild/headquarters/spend.html:small_print", tab),
        *receipt_list(snapshot, viewer, "Since the last job", own),
        *correction(snapshot, viewer, accounts.purse(shopper.number)),
    )
    return replace(body, stage=stage, dock=body.dock or latest)
