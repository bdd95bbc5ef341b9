"""Portraits, in each game."""

import re
from io import BytesIO

import pytest
from PIL import Image

from config import registry
from games.models import Picture
from games.pictures.actions.portraits import sitters
from games.table.archive import erasing
from tests.data.tables import GAMES, exported, imported
from tests.support.photos import BLUE, RED, near, plain, post
from tests.support.sitting import SCREEN, Sitting


def seen(table, name, subject):
    """The portrait that somebody's main page shows of a subject, fetched as a browser would."""
    page, browser = table.page(name), table.client(name)
    sheet = re.search(r'href="([^"]*portraits\.css[^"]*)"', page)
    rules = browser.get(sheet[1]).text if sheet else ""
    rule = re.search(rf'\[data-portrait="{subject}"\]{{--portrait:url\("([^"]+)"', rules)
    if not rule or f'data-portrait="{subject}"' not in page:
        return None
    return Image.open(BytesIO(browser.get(rule[1]).content))


def choose(table, name, subject, colour=RED, base=""):
    return post(table, name, f"{base}portraits/{subject}/", plain(colour)).json()


@pytest.mark.parametrize("game", GAMES)
def test_a_players_portrait_is_on_every_screen_and_in_every_copy(game, db):
    table = Sitting.of(registry.make_demo(game))
    party, on_the_tv = table.snapshot.table.party, table.page(SCREEN)
    sitter = next(
        each for each in sitters(table.snapshot) if f'data-portrait="{each.subject}"' in on_the_tv
    )
    player = party.name(sitter.seat)
    assert f'data-upload="portraits/{sitter.subject}/"' in table.page(player)
    assert choose(table, player, sitter.subject) == {}
    other = next(each.name for each in party.players if each.name != player)
    for each in (table, imported(exported(table)), imported(exported(table, other))):
        for name in (SCREEN, other):
            assert near(seen(each, name, sitter.subject).getpixel((9, 9)), RED)


def test_only_its_player_or_the_gm_changes_one(table):
    seat = table.seat("Mara")
    subject = f"seat-{seat}"
    assert "Only its player" in choose(table, "Tom", subject)["refused"]
    assert "no longer" in choose(table, "Sam", "seat-99")["refused"]
    assert "not valid" in choose(table, "Sam", "nobody")["refused"]
    assert not Picture.objects.exists()
    choose(table, "Sam", subject, base=f"as/{seat}/")
    assert table.last.byline == "Sam acted for Mara"
    choose(table, "Mara", subject, BLUE)
    assert near(seen(table, "Tom", subject).getpixel((9, 9)), BLUE)
    table.tap("Sam", "album.remove_portrait", subject=subject)
    assert seen(table, "Tom", subject) is None
    erasing.purge()
    assert not Picture.objects.exists()


def test_a_new_games_character_starts_without_one(story):
    subject = f"seat-{story.seat('Mara')}"
    choose(story, "Mara", subject)
    story.tap("Sam", "table.start_game", kind="ez", after=story.snapshot.game.number)
    assert seen(story, SCREEN, subject) is None
