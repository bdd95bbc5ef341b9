"""The live page with the whole sheet of a character who is out on a job."""

from collections.abc import Mapping

from games.gate.catalogue import Page
from games.gate.snapshot import Snapshot
from games.rules.regions import Layout
from games.rules.sight import Sight
from guild.rules.job.ruleset import JOB
from guild.rules.job.views import printed


def _view(snapshot: Snapshot, sight: Sight, query: Mapping[str, str]) -> Layout:
    game = snapshot.game
    return printed.layout(game.state if game and game.rules is JOB else None, sight, query)


FIELD_SHEET = Page("field-sheet", "Whole sheet", _view, kind="guild")
