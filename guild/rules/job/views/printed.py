"""The sheet on one page, for printing."""

from collections.abc import Mapping

from games.rules.regions import Layout, Leaf
from games.rules.sight import Sight
from guild.rules.job.state import Job
from guild.rules.job.views.board import Board, board_of


def layout(job: Job | None, sight: Sight, query: Mapping[str, str]) -> Layout:
    pages: tuple[Leaf, ...] = ()
    if job:
        board = board_of(job, sight)
        asked = query.get("character")
        pages = tuple(_page(board, n) for n in board.figures if asked in (None, str(n)))
    return Layout(stage=(Leaf("job-print", "job/printed.html:tools", bool(pages)), *pages))


def _page(board: Board, character: int) -> Leaf:
    figure = board.figures[character]
    view = figure.view._replace(vitals=board.vitals[character])
    return figure.leaf("printed.html:page", view, figure.duties, figure.member.sheet.tokens_carried)
