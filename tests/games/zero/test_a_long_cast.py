"""An ending with more characters than its stage holds."""

import pytest

from games.zero import demo
from games.zero.screens import ending
from tests.games.table.test_panels import get
from tests.support.sitting import SCREEN, Sitting


@pytest.fixture
def table(db, monkeypatch):
    """Mara's first character has been replaced, and there is room for only the five in play."""
    monkeypatch.setattr(ending, "MOST_ON_STAGE", 5)
    table = Sitting.of(demo.make())
    wren = table.state.cast[table.seat("Mara")].number
    table.tap("Mara", "zero.set_health", character=wren, health=0)
    table.tap("Mara", "zero.improvise", follows=wren)
    table.tap("Sam", "zero.set_ending", ending=True)
    table.tap("Mara", "zero.epilogue", character=wren, epilogue="She is still missed.")
    return table


@pytest.mark.parametrize(("name", "may_write"), [("Sam", True), ("Mara", True), ("Tom", False)])
def test_earlier_characters_are_a_tap_away(table, name, may_write):
    page = get(table, name).text
    assert 'data-open="zero-earlier"' in page
    assert "still missed" not in page
    opened = get(table, name, "?panel=zero-earlier").text
    assert "still missed" in opened
    assert ("still missed.</textarea>" in opened) == may_write


def test_the_shared_screen_keeps_those_in_play_and_counts_the_rest(table):
    markup = table.page(SCREEN)
    assert all(f'id="fate-{each.number}"' in markup for each in table.state.cast.values())
    assert "And 1 earlier character," in markup
