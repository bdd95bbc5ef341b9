"""Everything that this server offers. A new game is one more line here."""

from games.actions import TABLE_ACTIONS
from games.gate.catalogue import CATALOGUE
from games.rules.ez import EZ
from games.rules.tools import TOOLS
from guild import campaign


def register() -> None:
    CATALOGUE.add_commands(TABLE_ACTIONS)
    CATALOGUE.add_rules(TOOLS)
    CATALOGUE.add_game(EZ)
    CATALOGUE.add_campaign(campaign.GUILD, campaign.ACTIONS)
    CATALOGUE.add_pages(campaign.PAGES)
