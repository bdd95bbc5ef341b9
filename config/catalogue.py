"""Everything that this server offers. A new game is one more line here."""

from games.actions import TABLE_ACTIONS, chronicle
from games.actions.reveal import Reveal
from games.archive.holdings import add_holdings
from games.archive.table import TABLE_HOLDINGS
from games.gate.catalogue import CATALOGUE
from games.rules.ez import EZ
from games.rules.tools import TOOLS
from games.rules.zero import ZERO
from games.screens.dice_page import DICE_PAGE
from games.screens.world import WORLD_PAGE
from guild import campaign
from guild.archive import GUILD_HOLDINGS
from guild.rules.job.ruleset import JOB
from guild.screens.field_sheet import FIELD_SHEET


def register() -> None:
    CATALOGUE.add_commands(TABLE_ACTIONS)
    CATALOGUE.add_rules(TOOLS)
    CATALOGUE.add_commands([Reveal])
    CATALOGUE.add_pages([DICE_PAGE])
    CATALOGUE.add_game(EZ)
    CATALOGUE.add_game(ZERO)
    CATALOGUE.add_commands(chronicle.ACTIONS, ZERO)
    CATALOGUE.add_pages([WORLD_PAGE])
    CATALOGUE.add_campaign(campaign.GUILD, campaign.ACTIONS)
    CATALOGUE.add_pages(campaign.PAGES)
    CATALOGUE.add_rules(JOB)
    CATALOGUE.add_pages([FIELD_SHEET])
    add_holdings(TABLE_HOLDINGS)
    add_holdings(GUILD_HOLDINGS)
