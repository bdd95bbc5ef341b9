"""Any mix of a game's commands and the table's leaves every page drawable, and the past as it was.

FREE_PLAY_STEPS=2000 plays for longer; FREE_PLAY_SEED=1 plays other evenings.
"""

import os
from functools import partial
from random import Random

import pytest

from games.ez import demo as ez_demo
from games.table.actions.script import Script
from games.table.commit import applying
from games.zero import demo as zero_demo
from guild import demo as guild_demo
from guild.job import demo as job_demo
from tests.support.evening import TABLE_STEPS, Evening

STEPS = int(os.environ.get("FREE_PLAY_STEPS", 200))
SEED = os.environ.get("FREE_PLAY_SEED", "0")
PEOPLE = ("The Test Table", "Sam", "Mara", "Tom")
STARTS = {
    "a new ez": partial(Script, "ez", *PEOPLE),
    "ez in play": ez_demo.make,
    "a new zero": partial(Script, "zero", *PEOPLE),
    "zero in play": zero_demo.make,
    "a new guild": partial(Script, "guild", *PEOPLE),
    "guild at a debriefing": guild_demo.make,
    "guild on a job": job_demo.make,
}


@pytest.mark.parametrize("start", STARTS)
def test_free_play_breaks_no_page_no_recap_and_no_export(start, db, monkeypatch):
    random = Random(f"{start} {SEED}")
    monkeypatch.setattr(applying, "chance", lambda sides: random.randint(1, sides))
    evening = Evening(STARTS[start](), random)
    for number in range(1, STEPS + 1):
        evening.step()
        if number % 25 == 0:
            evening.check_screens(evening.pages)
        if number % 100 == 0:
            evening.check_round_trip()
    done = {op for op, times in evening.done.items() if times}
    # A new character's form offers suggestions, and has nothing stored to overwrite.
    assert evening.overwriters <= {"zero.create"}
    assert "a finished game was read" in done
    assert len({op for op in done if not op.startswith(("table.", "tools."))}) >= 8
    assert len(done & {f"table.{verb}" for verb in TABLE_STEPS}) >= 7
