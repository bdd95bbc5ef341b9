"""One Shot One Guild, as the registry knows it: its commands, its pages and its menu."""

from dataclasses import replace

from games.engine.people import Party
from games.engine.regions import Layout, Link
from games.engine.view_context import ViewContext
from games.pictures.actions.portraits import SITTERS
from games.stories.rules.collection import COLLECTIONS
from games.stories.screens.hooks import HOOKS
from games.stories.screens.places import SHELF_LINK
from games.table.archive.export_spec import add_export_spec
from games.table.commit.registry import REGISTRY, Campaign, Page
from games.table.commit.snapshot import Snapshot
from guild import KEY
from guild.adventure.actions import briefing, debriefing, field, party, paying, responsibilities
from guild.adventure.screens.payday import PAYSLIPS
from guild.adventure.screens.writing import WRITING
from guild.campaign.actions import catching_up, charter, membership
from guild.campaign.actions.context import GuildAction, GuildContext
from guild.campaign.rules.phases import BETWEEN_ADVENTURES
from guild.campaign.screens import main
from guild.campaign.screens.catching_up import CATCH_UP
from guild.campaign.screens.charter import CHARTER
from guild.campaign.selectors import loading
from guild.campaign.selectors.state import guild_of
from guild.export_spec import GUILD_EXPORT
from guild.headquarters.actions import commands as headquarters_commands
from guild.headquarters.screens import pages as headquarters_pages
from guild.home_copy import registration as home_copy
from guild.home_copy.actions import UnmarkCopy
from guild.ledger.actions.corrections import SetBalance
from guild.ledger.actions.opening import OpenBalances
from guild.ledger.screens.page import LEDGER
from guild.noticeboard import actions as noticeboard
from guild.noticeboard import handing_over
from guild.noticeboard import registration as maps
from guild.noticeboard.rules.ready_made import ADVENTURES
from guild.noticeboard.screens import left_behind
from guild.noticeboard.screens.board import NOTICEBOARD
from guild.noticeboard.screens.editing import EDITING
from guild.reference import registration as reference
from guild.reference.screens.opener import LINK as LOOK_UP
from guild.reference.screens.opener import with_reference
from guild.roster.actions import characters, drafting, leaving, paper, rewriting, striking_off
from guild.roster.screens.character import CHARACTER, sitters
from guild.roster.screens.choices import CHOICES, POWERS
from guild.roster.screens.draft import DRAFT
from guild.roster.screens.paper import CORRECT, PAPER
from guild.roster.screens.roster import ROSTER
from guild.spreadsheets import actions as spreadsheets

ACTIONS: tuple[type[GuildAction], ...] = (
    *charter.ACTIONS,
    *catching_up.ACTIONS,
    *paper.ACTIONS,
    *rewriting.ACTIONS,
    *striking_off.ACTIONS,
    *drafting.ACTIONS,
    *characters.ACTIONS,
    *leaving.ACTIONS,
    *briefing.ACTIONS,
    *noticeboard.ACTIONS,
    handing_over.PassScenes,
    UnmarkCopy,
    *party.ACTIONS,
    *responsibilities.ACTIONS,
    *field.ACTIONS,
    *debriefing.ACTIONS,
    *paying.ACTIONS,
    SetBalance,
    OpenBalances,
    *reference.ACTIONS,
    *headquarters_commands.ACTIONS,
    *spreadsheets.ACTIONS,
)

PAGES: tuple[Page, ...] = (
    ROSTER,
    CHARACTER,
    CHOICES,
    POWERS,
    DRAFT,
    WRITING,
    NOTICEBOARD,
    PAYSLIPS,
    CHARTER,
    CATCH_UP,
    PAPER,
    CORRECT,
    *headquarters_pages.PAGES,
    LEDGER,
)

LINKS: tuple[Link, ...] = (
    Link("roster", "Rosters", "users"),
    *headquarters_pages.LINKS,
    Link("ledger", "Ledger", "book-open-text"),
    # The ledger has a tab of past adventures.
    SHELF_LINK._replace(title="Prepare"),
    LOOK_UP,
    # A download, and not a page.
    Link("take-home", "Take home", "download"),
)


def _main_page(snapshot: Snapshot, context: ViewContext) -> Layout:
    return left_behind.layout(snapshot, context).beside(main.view(snapshot, context))


def _reseat(context: GuildContext, party: Party) -> None:
    membership.reseat(context, party)
    handing_over.follow_the_chair(context, party)


GUILD = Campaign(
    key=KEY,
    title="One Shot One Guild",
    blurb="A fifth-edition campaign of rookies, risky jobs and wages. Everyone takes a turn as GM.",
    stylesheet="guild/guild.css",
    context_class=GuildContext,
    found=membership.found,
    load=loading.load,
    reseat=_reseat,
    has_gm=lambda snapshot: guild_of(snapshot).phase not in BETWEEN_ADVENTURES,
    is_founded=lambda snapshot: guild_of(snapshot).founded,
    view=with_reference(_main_page),
    links=lambda snapshot, context: LINKS,
)


def register() -> None:
    SITTERS[KEY] = sitters
    REGISTRY.add_campaign(GUILD, ACTIONS)
    REGISTRY.add_pages(replace(page, view=with_reference(page.view)) for page in PAGES)
    COLLECTIONS[KEY] = ADVENTURES
    HOOKS[KEY] = EDITING
    maps.register()
    home_copy.register()
    reference.register()
    add_export_spec(reference.checking_homebrew(GUILD_EXPORT))
