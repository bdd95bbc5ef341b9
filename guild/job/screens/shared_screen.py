"""The shared screen: the job, the fight, the called roll and the party."""

from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from guild.job.screens.board import Board
from guild.job.screens.checks import call_view


def layout(board: Board, context: ViewContext) -> Layout:
    call, called = board.job.call, bool(board.waiting)
    # Under a roll that nobody has made yet, the last result would read as its outcome.
    stale = board.interval or (called and call and not call.totals)
    rolls = call_view(board.job, call, None) if call and called else None
    stage = (
        Leaf("job-title", "guild/job/table.html:title", board.brief),
        *board.interval,
        *board.order,
        *((Leaf("job-call", "guild/job/table.html:call", rolls),) if rolls else ()),
        *(() if stale else context.result),
    )
    return Layout(stage, tuple(board.cast.values()))
