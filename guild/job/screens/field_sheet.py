"""The live page with the whole sheet of a character who is out on a job."""

from collections.abc import Mapping

from games.engine.regions import Layout
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild.job.rules.state import Job
from guild.job.screens import printed


def _view(snapshot: Snapshot, context: ViewContext, query: Mapping[str, str]) -> Layout:
    state = snapshot.game and snapshot.game.state
    return printed.layout(state if isinstance(state, Job) else None, context, query)


FIELD_SHEET = Page("field-sheet", "Whole sheet", _view, kind="guild")
