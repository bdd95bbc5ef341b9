"""The job's main page, for whoever is looking."""

from games.engine.memo import memoised
from games.engine.regions import Layout, Leaf, Panel
from games.engine.view_context import ViewContext
from games.stories.screens import running
from guild.job.rules.state import Job
from guild.job.screens import arrange, gm, player, shared_screen
from guild.job.screens.board import board_of
from guild.job.screens.brief import BriefView
from guild.job.screens.scene_cards import TELLING

_CREDITS = Leaf("job-credits", "guild/sheet/parts.html:credits")


def view(job: Job, context: ViewContext) -> Layout:
    board, viewer = board_of(job, context.party, context.online), context.viewer
    told = running.regions(TELLING, job, context, brief=bool(job.fight or board.waiting))
    if told.result != context.result:
        context = context._replace(result=told.result)
    if viewer.is_screen:
        return shared_screen.layout(board, context, told.scene)
    if viewer.is_gm:
        own = gm.layout(board, context, told)
    else:
        own = player.layout(board, context, () if job.fight else told.scene)
    about = _about(viewer.is_gm, board.brief, arrange.about_regions(job) if viewer.is_gm else ())
    return own._replace(panels=(*told.panels, about, *own.panels))


@memoised
def _about(for_gm: bool, brief: BriefView, forms: tuple[Leaf, ...]) -> Panel:
    """`for_gm` keeps the GM's version and the players' from replacing each other in the cache."""
    regions = (Leaf("job-brief", "guild/job/table.html:brief", brief), *forms, _CREDITS)
    return Panel("job-about", "The job", regions, "scroll")
