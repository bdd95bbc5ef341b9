"""What surrounds a game on every live screen: the top bar, notices, menu, dialogs and pause."""

from functools import cache
from typing import Any, NamedTuple

from django.conf import settings

from games.engine.memo import interned
from games.engine.people import Person, Viewer
from games.engine.regions import Leaf, Link, Region, Stack
from games.engine.ruleset import RuleSet
from games.table.actions import demos
from games.table.actions.creation import UNNAMED_GM
from games.table.commit.registry import REGISTRY
from games.table.commit.table_info import TableInfo
from games.table.screens import dialogs, links, panels
from games.table.screens.claims import ClaimsView
from games.table.screens.dialogs import Heading
from games.table.screens.template_globals import variant

# This many of the panels that every table has come before the game's other pages in the menu.
LEADING_TOOLS = 2
# The GM shows a picture in two taps, so its panel is among the five items that a phone shows.
PICTURES, PICTURES_PLACE = "pictures", 4


class BarView(NamedTuple):
    table: str
    # The title of the page, or on the main page of the game.
    subtitle: str
    me: Person | None
    marks_me_as_gm: bool
    # The GM's name, if it is worth showing to this viewer.
    gm: str


class TourView(NamedTuple):
    """The three ways to see a demo."""

    gm: str
    # Empty once there are no players.
    player: str
    screen: str


class NoticesView(NamedTuple):
    # The player being acted for, and the way back.
    acting_for: str
    way_back: str
    claims: ClaimsView
    tour: TourView | None
    # The address that phones were using has gone.
    moved: bool


class MenuView(NamedTuple):
    base: str
    page: str
    manual: str
    links: tuple[Link, ...]
    # The game's own panels, and then those that every table has, in two groups.
    panels: tuple[Heading, ...]
    tools: tuple[Heading, ...]
    others: tuple[Heading, ...]


class PauseView(NamedTuple):
    paused: bool
    may_resume: bool


class AlertCardView(NamedTuple):
    base: str
    # This is not the main page.
    elsewhere: bool


class Chrome(NamedTuple):
    css: str
    attributes: tuple[tuple[str, str], ...]
    top: tuple[Region, ...]
    journal_foot: Leaf
    pause: Leaf
    # With no alerts in it: only the template that the browser shows them in.
    alerts: Stack


class Menu(NamedTuple):
    regions: tuple[Leaf, ...]
    closed_dialogs: Stack


NO_MENU = Menu((), dialogs.all_closed(()))


def chrome(
    table: TableInfo,
    viewer: Viewer,
    base: str,
    page_title: str,
    rule_sets: list[RuleSet[Any]],
    has_gm: bool,
    claims: ClaimsView,
    moved: bool,
) -> Chrome:
    """`rule_sets` are the table's tools and, if one is open, its game."""
    kinds = dict.fromkeys([REGISTRY.offered[table.kind], *rule_sets[1:]])
    stylesheets = _stylesheets(table, viewer, page_title, rule_sets)
    role = "screen" if viewer.is_screen else "gm" if viewer.is_gm else "player"
    acting = viewer.seat != viewer.reader
    bar = _bar(table, viewer, page_title, has_gm)
    notices = NoticesView(
        bar.me.name if bar.me and acting else "",
        f"/t/{table.slug}/" if acting else "",
        claims,
        _tour(table, viewer),
        moved,
    )
    pause = PauseView(table.paused, may_resume=not viewer.is_screen)
    card = Leaf(
        "alerts-card", "games/table/alerts.html:card", AlertCardView(base, bool(page_title))
    )
    return Chrome(
        css=interned(" ".join(["app", f"for-{role}", *(f"game-{kind.key}" for kind in kinds)])),
        attributes=(
            ("data-owner", f"{table.slug}/{viewer.reader}/{viewer.seat}"),
            ("data-acting-for", str(viewer.seat) if acting else ""),
        ),
        top=(
            interned(Leaf("styles", "games/table/chrome.html:styles", stylesheets)),
            Leaf("bar", "games/table/chrome.html:bar", bar),
            interned(Leaf("notices", "games/table/chrome.html:notices", notices)),
        ),
        journal_foot=Leaf("journal-foot", "games/table/journal.html:foot", base),
        pause=interned(Leaf("pause", "games/table/chrome.html:pause", pause)),
        alerts=Stack("alerts", () if viewer.is_screen else (card,), "leaf"),
    )


def _stylesheets(
    table: TableInfo, viewer: Viewer, page_title: str, rule_sets: list[RuleSet[Any]]
) -> tuple[tuple[str, bool], ...]:
    """Each one's path, and whether it waits for a panel to open.

    Only a game's own differs for its GM, so that no page flashes when a guild's chair moves.
    """
    _tools, *playing = rule_sets
    for_panels = [each.panel_stylesheet for each in rule_sets]
    audiences = dict.fromkeys(for_panels, "seat")
    if page_title or not playing:
        audiences[REGISTRY.offered[table.kind].stylesheet] = "seat"
    audiences |= {each.stylesheet: "seat" if viewer.is_gm else "player" for each in playing}
    waiting = () if viewer.is_gm or viewer.is_screen or page_title else for_panels
    return tuple(
        (sheet if viewer.is_screen else variant(sheet, audience), sheet in waiting)
        for sheet, audience in audiences.items()
        if sheet
    )


def _tour(table: TableInfo, viewer: Viewer) -> TourView | None:
    """Only for the chair, who can act for a player and has the screen's link anyway."""
    if not table.slug.startswith(demos.PREFIX) or viewer.reader != table.party.chair:
        return None
    base, players = f"/t/{table.slug}/", table.party.players
    seat = viewer.seat if viewer.is_player else players[0].seat if players else None
    return TourView(base, f"{base}as/{seat}/" if seat else "", links.screen_path(table))


def _bar(table: TableInfo, viewer: Viewer, page_title: str, has_gm: bool) -> BarView:
    party = table.party
    gm = party.name(party.chair)
    # "GM (GM)" would say it twice.
    named_gm = has_gm and gm != UNNAMED_GM
    return BarView(
        table=table.name,
        subtitle=page_title or REGISTRY.offered[table.kind].title,
        me=None if viewer.seat is None else party.seated[viewer.seat],
        marks_me_as_gm=named_gm and viewer.is_gm,
        gm=gm if named_gm and not viewer.is_gm else "",
    )


@cache
def _manual_page(kind: str) -> str:
    return kind if (settings.MANUAL_DIR / f"{kind}.md").exists() else "table"


def menu(
    viewer: Viewer,
    base: str,
    page: str,
    kind: str,
    links: tuple[Link, ...],
    own: list[tuple[str, str, str]],
    tools: list[tuple[str, str, str]],
) -> Menu:
    """`own` and `tools` are the fields of a `Heading` for each panel of the game and the tools."""
    if viewer.is_screen:
        return NO_MENU
    of_game = [Heading(*each) for each in own]
    common = [*(Heading(*each) for each in tools), *panels.headings(viewer)]
    listed = tuple(each for each in common if each.icon)
    leading = [each for each in of_game if each.icon]
    if viewer.is_gm and leading:
        leading[PICTURES_PLACE:PICTURES_PLACE] = [each for each in listed if each.id == PICTURES]
        listed = tuple(each for each in listed if each.id != PICTURES)
    view = MenuView(
        base=base,
        page=page,
        manual=_manual_page(kind),
        links=links,
        panels=tuple(leading),
        tools=listed[:LEADING_TOOLS],
        others=listed[LEADING_TOOLS:],
    )
    return Menu(
        (interned(Leaf("menu", "games/table/chrome.html:menu", view)),),
        interned(dialogs.all_closed(of_game + common)),
    )
