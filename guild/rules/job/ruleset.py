"""The job, as the table sees it. Headquarters starts it and ends it."""

from games.rules.people import Party
from games.rules.regions import Layout, Leaf, Panel
from games.rules.ruleset import RuleSet, Section
from games.rules.sight import Sight
from games.rules.text import listing
from guild.rules.job import seam
from guild.rules.job.moves import (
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
from guild.rules.job.redaction import redact
from guild.rules.job.state import Job
from guild.rules.job.views import gm, player
from guild.rules.job.views.board import Board, board_of
from guild.rules.sheet.catalogue import GOODS
from guild.rules.sheet.numbers import Numbers
from guild.rules.sheet.views import STATES

_PARTS = (rolls, supplies, harm, care, resting, packing, trade, upkeep, foes, fight, evenings)
_GOODS = Leaf(
    "job-goods", "job/purse.html:goods", tuple((good.name, good.gold) for good in GOODS.values())
)
_CREDITS = Leaf("job-credits", "sheet/parts.html:credits")


def _reseat(job: Job, party: Party) -> None:
    """A character stays in the party whoever leaves. But an undo may have lowered a maximum."""
    for member in job.members.values():
        member.sheet.hp = min(member.sheet.hp, Numbers(member.sheet).max_hp)


def _screen(board: Board, sight: Sight) -> Layout:
    call = board.call(None)
    stage = (
        Leaf("job-title", "job/table.html:title", board.brief),
        *board.interval,
        *board.order,
        *((Leaf("job-call", "job/table.html:call", call),) if call and call.waiting else ()),
        *(() if board.interval else sight.result),
    )
    return Layout(stage, tuple(board.cast.values()))


def _view(job: Job, sight: Sight) -> Layout:
    board, viewer = board_of(job, sight), sight.viewer
    if viewer.is_screen:
        return _screen(board, sight)
    own = gm.layout(board, sight) if viewer.is_gm else player.layout(board, sight)
    brief = Leaf("job-brief", "job/table.html:brief", board.brief)
    regions = (brief, *(gm.arrangements(board) if viewer.is_gm else ()), _CREDITS, _GOODS)
    return own._replace(panels=(Panel("job-about", "The job", regions, "scroll"), *own.panels))


def _recap(job: Job, party: Party) -> list[Section]:
    members = []
    for _, member in sorted(job.members.items()):
        sheet = member.sheet
        parts = (
            f"{sheet.name}, {sheet.ancestry} {sheet.calling}, played by {party.name(member.seat)}.",
            member.duties and f"Responsible as {listing(duty.name for duty in member.duties)}.",
            sheet.fate in STATES and f"{STATES[sheet.fate]}.",
            member.last_words and f"Last words: “{member.last_words}”",
        )
        members.append(" ".join(part for part in parts if isinstance(part, str) and part))
    notes = (f"Evening {n}: {note}" for n, note in sorted(job.left_off.items()) if note)
    valuables = (f"{each.name}: {each.gold:,} gold." for each in seam.valuables(job))
    sections = (
        Section(job.title, tuple(filter(None, (job.summary, *notes)))),
        Section("The party", tuple(members)),
        Section("Recovered for the Guild", tuple(valuables)),
    )
    return [section for section in sections if section.paragraphs]


JOB = RuleSet(
    key="job",
    title="a Guild job",
    blurb="A field sheet on every phone, from departure to the debriefing.",
    state=Job,
    moves=[move for part in _PARTS for move in part.MOVES],
    setup=Job,
    reseat=_reseat,
    view=_view,
    recap=_recap,
    is_over=lambda job: False,
    redact=redact,
)
