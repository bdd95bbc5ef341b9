"""The job, as the table sees it. Headquarters starts it and ends it."""

from games.engine.people import Party
from games.engine.ruleset import RuleSet
from games.pictures.rules.markers import PIECES
from games.table.commit.registry import REGISTRY
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.markers import pieces
from guild.job.rules.moves import (
    acting,
    bystanders,
    care,
    dying,
    effects,
    evenings,
    fight,
    foes,
    harm,
    learning,
    packing,
    resting,
    rolls,
    staging,
    supplies,
    trade,
    upkeep,
)
from guild.job.rules.state import Job
from guild.job.screens.main import view
from guild.job.screens.printed import FIELD_SHEET
from guild.job.screens.recap import recap
from guild.noticeboard.rules.ready_made import ADVENTURES
from guild.reference.rules.homebrew import KEEPSAKES

_MOVE_MODULES = (
    acting,
    effects,
    rolls,
    supplies,
    harm,
    dying,
    acting,
    care,
    bystanders,
    resting,
    packing,
    trade,
    upkeep,
    learning,
    foes,
    fight,
    evenings,
    staging,
)


def _reseat(job: Job, party: Party) -> None:
    """A character stays in the party whoever leaves. But an undo may have lowered a maximum."""
    for member in job.members.values():
        if member.sheet.hp > (most := Numbers(member.sheet).max_hp):
            member.sheet.hp = most


JOB = RuleSet(
    key="job",
    title="a Guild job",
    blurb="A field sheet on every phone, from departure to the debriefing.",
    stylesheet="guild/job/job.css",
    panel_stylesheet="guild/job/panels.css",
    state=Job,
    moves=[move for module in _MOVE_MODULES for move in module.MOVES],
    setup=Job,
    reseat=_reseat,
    view=view,
    recap=recap,
    is_over=lambda job: False,
    keepsakes={**KEEPSAKES, ADVENTURES.kind: ADVENTURES.model},
)


def register() -> None:
    REGISTRY.add_rules(JOB)
    PIECES[JOB.key] = pieces
    REGISTRY.add_pages([FIELD_SHEET])
