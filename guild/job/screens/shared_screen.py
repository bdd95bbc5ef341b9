"""The shared screen: the job, the fight, the called roll and the party."""

from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import ViewContext
from guild.job.screens import latest
from guild.job.screens.board import Board
from guild.job.screens.checks import call_view


def layout(board: Board, context: ViewContext, scene: tuple[Region, ...]) -> Layout:
    call = board.job.call
    # Under a roll that nobody has made yet, the last result would read as its outcome.
    stale = board.interval or (board.waiting and call and not call.totals)
    tally = call_view(board.job, call, None) if call and not board.interval else None
    is_quiet = not (scene or board.order or board.interval or call or context.result)
    stage = (
        *(
            board.up_next
            or scene
            or (Leaf("job-title", "guild/job/table.html:title", board.brief),)
        ),
        *([Leaf("job-summary", "guild/job/table.html:summary", board.job.summary)] * is_quiet),
        *board.interval,
        *board.order,
        *((Leaf("job-call", "guild/job/table.html:call", tally),) if tally else ()),
        *(() if stale else _action(board, context) if board.turn else context.result),
    )
    return Layout(stage, tuple(board.cast.values()))


def _action(board: Board, context: ViewContext) -> tuple[Region, ...]:
    """The last result, and who hit whom. Those or the tally stand in for a resolution's notes."""
    job, result = board.job, context.result
    if (entry := latest.entry_of(result)) and entry.number in job.recent:
        result = (Leaf("result", "games/table/journal.html:result", entry._replace(notes=())),)
    blows = board.blows
    # There is no room for both a roll's tally and the blows from before it.
    if not blows or (job.call and job.call.number > max(blows)):
        return result
    told = Leaf("job-blows", "guild/job/latest.html:blows", tuple(blows.values()))
    return (Stack("job-action", (*result, told), "fight-action"),)
