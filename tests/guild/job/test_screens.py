import re

import pytest

from games.engine.people import Viewer
from games.engine.view_context import ViewContext
from games.table.screens.render import html
from guild.job.registration import JOB


def panels(job, name):
    """The HTML of each of a person's panels, by its id."""
    party, seat = job.snapshot.table.party, job.seat(name)
    layout = JOB.view(job.state, ViewContext(Viewer(seat, seat == party.chair, seat), party))
    return {panel.id: "".join(map(html, panel.contents)) for panel in layout.panels}


@pytest.mark.parametrize("name", ["Sam", "Mara"])
def test_a_field_and_its_suggestions_are_in_the_same_panel(job, name):
    lists = []
    for panel in panels(job, name).values():
        wanted = re.findall(r'\slist="(.*?)"', panel)
        assert wanted == re.findall(r'<datalist\s+id="(.*?)"', panel)
        lists += wanted
    assert len(set(lists)) == len(lists) > 1


def test_no_rest_is_offered_during_a_fight(job):
    assert "Short rest" in panels(job, "Sam")["job-rest"]
    job.tap("Sam", "job.start_fight")
    assert "Short rest" not in panels(job, "Sam")["job-rest"]
    assert "Nobody can rest in a fight." in panels(job, "Sam")["job-rest"]
