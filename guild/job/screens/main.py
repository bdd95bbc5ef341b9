"""The job's main page, for whoever is looking."""

from functools import partial

from msgspec.structs import replace

from games.engine.regions import Layout, Leaf, Panel
from games.engine.view_context import ViewContext
from games.stories.screens import running
from guild.job.rules.state import Job
from guild.job.screens import arrange, gm, player, shared_screen
from guild.job.screens.board import Board, board_of
from guild.job.screens.scene_cards import TELLING

_CREDITS = Leaf("job-credits", "guild/sheet/parts.html:credits")


def view(job: Job, context: ViewContext) -> Layout:
    board, viewer = board_of(job, context.party, context.online), context.viewer
    told = running.regions(TELLING, job, context, brief=bool(job.fight or board.waiting))
    if told.result != context.result:
        context = replace(context, result=told.result)
    if viewer.is_screen:
        return shared_screen.layout(board, context, told.scene)
    if viewer.is_gm:
        own = gm.layout(board, context, told)
    else:
        own = player.layout(board, context, () if job.fight else told.scene)
    about = Panel("job-about", "The job", (), "scroll", partial(_about, board, viewer.is_gm))
    return replace(own, panels=(*told.panels, about, *own.panels))


def _about(board: Board, for_gm: bool) -> tuple[Leaf, ...]:
    forms = arrange.about_regions(board.job) if for_gm else ()
    return (Leaf("job-brief", "guild/job/table.html:brief", board.brief), *forms, _CREDITS)
