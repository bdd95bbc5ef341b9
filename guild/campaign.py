"""One Shot One Guild, as the catalogue knows it: its commands, its pages and its menu."""

from games.gate.catalogue import Campaign, Page
from games.gate.desk import Action
from games.rules.regions import Link
from guild.actions import (
    briefing,
    characters,
    charter,
    debriefing,
    drafting,
    duties,
    field,
    leaving,
    membership,
    party,
    paying,
)
from guild.actions.headquarters import commands as headquarters_commands
from guild.facts import loading
from guild.facts.shapes import facts_of
from guild.screens import main
from guild.screens.character import CHARACTER
from guild.screens.charter import CHARTER
from guild.screens.draft import DRAFT
from guild.screens.headquarters import pages as headquarters_pages
from guild.screens.payday import PAYSLIPS
from guild.screens.roster import ROSTER
from guild.screens.writing import WRITING

ACTIONS: tuple[type[Action], ...] = (
    *charter.ACTIONS,
    *drafting.ACTIONS,
    *characters.ACTIONS,
    *leaving.ACTIONS,
    *briefing.ACTIONS,
    *party.ACTIONS,
    *duties.ACTIONS,
    *field.ACTIONS,
    *debriefing.ACTIONS,
    *paying.ACTIONS,
    *headquarters_commands.ACTIONS,
)

PAGES: tuple[Page, ...] = (
    ROSTER,
    CHARACTER,
    DRAFT,
    WRITING,
    PAYSLIPS,
    CHARTER,
    *headquarters_pages.PAGES,
)

LINKS: tuple[Link, ...] = (Link("roster", "Rosters", "users"), *headquarters_pages.LINKS)

GUILD = Campaign(
    key="guild",
    title="One Shot One Guild",
    blurb="A fifth-edition campaign of rookies, risky jobs and wages. Everyone takes a turn as GM.",
    found=membership.found,
    load=loading.load,
    reseat=membership.reseat,
    has_gm=lambda snapshot: facts_of(snapshot).phase not in ("founding", "downtime"),
    is_founded=lambda snapshot: facts_of(snapshot).founded,
    view=main.view,
    links=lambda snapshot, sight: LINKS,
)
