"""The main page, which follows the phase that the guild is in."""

from games.gate.snapshot import Snapshot
from games.rules.regions import Layout
from games.rules.sight import Sight


def view(snapshot: Snapshot, sight: Sight) -> Layout:
    return Layout(stage=sight.result, gathering=True)
