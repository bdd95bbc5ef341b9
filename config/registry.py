"""Everything that this server offers. A new game is one more line here."""

from games.ez.registration import EZ
from games.table.archive.export_spec import add_holdings
from games.table.archive.table_spec import TABLE_HOLDINGS
from games.table.commit.registry import CATALOGUE
from games.table.registration import TABLE_ACTIONS
from games.tools.actions.reveal import Reveal
from games.tools.registration import TOOLS
from games.tools.screens.dice_page import DICE_PAGE
from games.zero.actions import chronicle
from games.zero.registration import ZERO
from games.zero.screens.world import WORLD_PAGE
from guild import registration
from guild.export_spec import GUILD_HOLDINGS
from guild.job.registration import JOB
from guild.job.screens.field_sheet import FIELD_SHEET


def register() -> None:
    CATALOGUE.add_commands(TABLE_ACTIONS)
    CATALOGUE.add_rules(TOOLS)
    CATALOGUE.add_commands([Reveal])
    CATALOGUE.add_pages([DICE_PAGE])
    CATALOGUE.add_game(EZ)
    CATALOGUE.add_game(ZERO)
    CATALOGUE.add_commands(chronicle.ACTIONS, ZERO)
    CATALOGUE.add_pages([WORLD_PAGE])
    CATALOGUE.add_campaign(registration.GUILD, registration.ACTIONS)
    CATALOGUE.add_pages(registration.PAGES)
    CATALOGUE.add_rules(JOB)
    CATALOGUE.add_pages([FIELD_SHEET])
    add_holdings(TABLE_HOLDINGS)
    add_holdings(GUILD_HOLDINGS)
