"""Everything that this server offers. A new game is one more line here."""

from games.ez.registration import EZ
from games.table.archive.export_spec import add_export_spec
from games.table.archive.table_spec import TABLE_EXPORT
from games.table.commit.registry import REGISTRY
from games.table.registration import TABLE_ACTIONS
from games.tools.actions.reveal import Reveal
from games.tools.registration import TOOLS
from games.tools.screens.dice_page import DICE_PAGE
from games.zero.actions import chronicle
from games.zero.registration import ZERO
from games.zero.screens.world import WORLD_PAGE
from guild import registration
from guild.export_spec import GUILD_EXPORT
from guild.job.registration import JOB
from guild.job.screens.field_sheet import FIELD_SHEET


def register() -> None:
    REGISTRY.add_commands(TABLE_ACTIONS)
    REGISTRY.add_rules(TOOLS)
    REGISTRY.add_commands([Reveal])
    REGISTRY.add_pages([DICE_PAGE])
    REGISTRY.add_game(EZ)
    REGISTRY.add_game(ZERO)
    REGISTRY.add_commands(chronicle.ACTIONS, ZERO)
    REGISTRY.add_pages([WORLD_PAGE])
    REGISTRY.add_campaign(registration.GUILD, registration.ACTIONS)
    REGISTRY.add_pages(registration.PAGES)
    REGISTRY.add_rules(JOB)
    REGISTRY.add_pages([FIELD_SHEET])
    add_export_spec(TABLE_EXPORT)
    add_export_spec(GUILD_EXPORT)
