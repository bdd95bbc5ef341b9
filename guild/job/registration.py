"""The job, as the table sees it. Headquarters starts it and ends it."""

from games.engine.people import Party
from games.engine.regions import Layout, Leaf, Panel
from games.engine.ruleset import RuleSet
from games.engine.view_context import ViewContext
from games.table.commit.registry import REGISTRY
from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import FLASKS
from guild.job.rules.moves import (
    care,
    evenings,
    fight,
    foes,
    harm,
    packing,
    resting,
    rolls,
    supplies,
    trade,
    upkeep,
)
from guild.job.rules.redaction import redact
from guild.job.rules.state import Job
from guild.job.screens import gm, player, shared_screen
from guild.job.screens.board import board_of
from guild.job.screens.field_sheet import FIELD_SHEET
from guild.job.screens.recap import recap

_PARTS = (rolls, supplies, harm, care, resting, packing, trade, upkeep, foes, fight, evenings)
_FINDS = (
    *((good.name, good.gold) for good in GOODS.values()),
    *((f"{size} flask", None) for size in FLASKS),
)
_GOODS = Leaf("job-goods", "guild/job/purse.html:goods", _FINDS)
_CREDITS = Leaf("job-credits", "guild/sheet/parts.html:credits")


def _reseat(job: Job, party: Party) -> None:
    """A character stays in the party whoever leaves. But an undo may have lowered a maximum."""
    for member in job.members.values():
        member.sheet.hp = min(member.sheet.hp, Numbers(member.sheet).max_hp)


def _view(job: Job, context: ViewContext) -> Layout:
    board, viewer = board_of(job, context), context.viewer
    if viewer.is_screen:
        return shared_screen.layout(board, context)
    own = gm.layout(board, context) if viewer.is_gm else player.layout(board, context)
    brief = Leaf("job-brief", "guild/job/table.html:brief", board.brief)
    regions = (brief, *(gm.arrangements(board) if viewer.is_gm else ()), _CREDITS, _GOODS)
    return own._replace(panels=(Panel("job-about", "The job", regions, "scroll"), *own.panels))


JOB = RuleSet(
    key="job",
    title="a Guild job",
    blurb="A field sheet on every phone, from departure to the debriefing.",
    stylesheet="guild/job/job.css",
    state=Job,
    moves=[move for part in _PARTS for move in part.MOVES],
    setup=Job,
    reseat=_reseat,
    view=_view,
    recap=recap,
    is_over=lambda job: False,
    redact=redact,
)


def register() -> None:
    REGISTRY.add_rules(JOB)
    REGISTRY.add_pages([FIELD_SHEET])
