"""The manual's example game gets everything that the manual says it does."""

from pathlib import Path

import pytest
from django.template import engines

from config import registry
from games.table.commit.registry import REGISTRY
from tests.support.server import CHECKOUT
from tests.support.sitting import SCREEN, Sitting

HERE = Path(__file__).parent


@pytest.fixture
def game(db, monkeypatch):
    for name, entries in vars(REGISTRY).items():
        if not isinstance(entries, dict):
            continue
        # A developer who follows the manual has registered a copy of this game.
        others = {key: each for key, each in entries.items() if not key.startswith("highroll")}
        monkeypatch.setattr(REGISTRY, name, others)
    loader = engines["jinja2"].env.loader
    monkeypatch.setattr(loader, "searchpath", [*loader.searchpath, str(HERE / "templates")])
    monkeypatch.setattr(registry, "FEATURES", ["tests.games.newgame.highroll"])
    registry.register()
    return Sitting("highroll", "Snacks", "Sam", "Mara", "Tom")


def test_the_manual_shows_this_very_code():
    manual = (CHECKOUT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    modules = [HERE / f"highroll/{name}.py" for name in ("rules", "screens", "registration")]
    for path in (*modules, HERE / "templates/games/highroll/play.html"):
        assert path.read_text(encoding="utf-8") in manual


def test_one_registration_makes_it_playable(game, client):
    assert "High Roll" in client.get("/").text
    assert "highroll.roll" in game.page("Mara")
    game.tap("Mara", "highroll.roll", faces=[7])
    game.tap("Sam", "highroll.roll", acting_for="Tom", faces=[19])
    assert "Tom: 19 Mara: 7" in game.reads(SCREEN)
    assert "highroll.roll" not in game.page("Mara")
    assert game.refused("Mara", "highroll.roll") == "You have rolled already."
    assert "Tom: 19" in game.page("Mara", "recap/1.md")


def test_it_gets_selective_undo(game):
    first = game.tap("Mara", "highroll.roll")
    game.tap("Tom", "highroll.roll")
    game.tap("Sam", "table.undo", entry=first)
    assert list(game.state.rolls) == [game.seat("Tom")]


def test_its_pages_link_to_nothing_that_it_lacks(game):
    page = game.page("Mara")
    assert "highroll.css" not in page
    assert "/help/highroll/" not in page
