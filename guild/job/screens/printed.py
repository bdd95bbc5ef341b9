"""The whole sheet on a page of its own: for printing, and for the corrections that are rare."""

from collections.abc import Mapping

from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from guild.fifth_edition.numbers import OVERRIDES
from guild.job.rules.state import Job
from guild.job.screens.board import Board, board_of
from guild.job.screens.character import SKILL_NAMES, CharacterRegions

_SETTABLE = tuple((key, name) for key, (name, _, _) in OVERRIDES.items())


def layout(job: Job | None, context: ViewContext, query: Mapping[str, str]) -> Layout:
    board, viewer = board_of(job, context) if job else None, context.viewer
    found = board.figures.values() if board else ()
    figure = next((each for each in found if str(each.character) == query.get("character")), None)
    if board is None or figure is None:
        return Layout(stage=(Leaf("job-absent", "guild/job/printed.html:absent"),))
    tools = Leaf("job-print", "guild/job/printed.html:tools", context.base)
    editors = _editors(figure) if viewer.is_gm or viewer.seat == figure.member.seat else ()
    return Layout(stage=(*(() if viewer.is_screen else (tools,)), *editors, _page(board, figure)))


def _editors(figure: CharacterRegions) -> tuple[Leaf, ...]:
    pack, by_hand = figure.view.pack, figure.view.stats.overrides
    things = tuple((thing.key, thing.label) for thing in pack.slotted + pack.free + pack.stowed)
    return (
        figure.leaf("printed.html:overrides", by_hand, _SETTABLE, SKILL_NAMES),
        figure.leaf("printed.html:reassess", things),
    )


def _page(board: Board, figure: CharacterRegions) -> Leaf:
    view = figure.view._replace(vitals=board.vitals[figure.character])
    return figure.leaf("printed.html:page", view, figure.duties, figure.member.sheet.tokens_carried)
