"""Showing, handing over, wiping and moving markers, through the gate."""

import re
from base64 import b64decode

import pytest

from games.engine.refusal import NeedsConfirmation
from games.pictures.rules import markers, moves
from games.pictures.rules.markers import PIECES, Piece
from tests.support.maps import FOG, OPEN, SECRET, WEST, add, colour_at, decoded, seen, two_halves
from tests.support.sitting import SCREEN


@pytest.fixture
def key(table):
    return add(table, "Sam")


@pytest.fixture
def shown(table, key):
    """The entry that put up a map, all under fog."""
    return table.tap("Sam", "pictures.show", picture=key, fog=True)


def halves(table, name=SCREEN, path=""):
    """What each picture on a page has in the middle of its west and its east."""
    return [
        (colour_at(each, 0.25, 0.5), colour_at(each, 0.75, 0.5)) for each in seen(table, name, path)
    ]


def wipe(table, shown, x, **more):
    return table.tap("Sam", "pictures.wipe", shown=shown, points=[(x, 0.4), (x, 0.6)], **more)


def new_game(table):
    return table.tap("Sam", "table.start_game", kind="ez", after=table.snapshot.game.number)


def test_a_picture_is_on_every_screen_until_it_is_put_away(table, key):
    assert "pictures/map/" not in table.page("Mara")
    table.tap("Sam", "pictures.show", picture=key)
    assert halves(table) == halves(table, "Mara") == halves(table, "Sam") == [(OPEN, SECRET)]
    before = table.snapshot.revision
    assert table.tap("Sam", "pictures.show", picture=key) == before
    table.tap("Sam", "pictures.put_away")
    assert halves(table) == []
    assert "Shown earlier" in table.reads("Mara")


def test_nobody_shows_a_picture_that_is_not_theirs(table):
    theirs = add(table, "Mara")
    assert "no longer among yours" in table.refused("Sam", "pictures.show", picture=theirs)
    assert "no longer among yours" in table.refused("Sam", "pictures.hand", picture=theirs, to=3)


def test_undoing_a_show_brings_back_the_last_and_takes_it_out_of_the_recap(table, key):
    table.tap("Sam", "pictures.show", picture=key)
    other = add(table, "Sam", two_halves(OPEN))
    entry = table.tap("Sam", "pictures.show", picture=other, fog=True)
    wipe(table, entry, 0.75)
    assert len(halves(table, path="recap/1/")) == 4
    table.tap("Sam", "table.undo", entry=entry)
    assert halves(table) == [(OPEN, SECRET)]
    assert halves(table, path="recap/1/") == [(OPEN, SECRET)] * 2
    assert table.get(SCREEN, f"shown/{entry}.jpg").status_code == 404


def test_fog_is_wiped_covered_and_taken_back(table, shown):
    assert halves(table) == [(FOG, FOG)]
    wipe(table, shown, 0.25)
    east = wipe(table, shown, 0.75)
    assert halves(table) == [(OPEN, SECRET)]
    wipe(table, shown, 0.25, cover=True)
    assert halves(table) == [(FOG, SECRET)]
    for _ in range(2):
        table.tap("Sam", "pictures.unwipe", shown=shown, stroke=east)
        assert halves(table) == [(OPEN, FOG)]
    cleared = table.tap("Sam", "pictures.wipe_all", shown=shown)
    assert halves(table) == [(OPEN, SECRET)]
    table.tap("Sam", "pictures.wipe_all", shown=shown, cover=True)
    assert halves(table) == [(FOG, FOG)]
    table.tap("Sam", "pictures.unwipe", shown=shown, stroke=cleared)
    assert halves(table) == [(OPEN, FOG)]


def test_a_stroke_that_was_sent_in_parts_is_taken_back_whole(table, shown):
    first = wipe(table, shown, 0.25)
    wipe(table, shown, 0.75, after=0)
    assert list(table.snapshot.tools.state.strokes) == [first]
    table.tap("Sam", "pictures.unwipe", shown=shown, stroke=first)
    assert halves(table) == [(FOG, FOG)]


def test_strokes_use_up_no_journal_and_no_undo_and_leave_a_small_state(story, shown):
    journal = story.snapshot.journal
    for step in range(40):
        wipe(story, shown, step / 40, radius=0.01)
    story.tap("Sam", "pictures.point", shown=shown, x=0.5, y=0.5)
    story.tap("Sam", "pictures.place", shown=shown, marker="seat-2", x=0.5, y=0.5)
    assert story.snapshot.journal == journal
    state = story.snapshot.tools.state
    assert len(state.strokes) == moves.MOST_STROKES
    assert len(state.model_dump_json()) < 5000
    story.tap("Sam", "table.undo", entry=shown)
    assert halves(story) == []


def test_a_map_shown_again_keeps_its_fog_and_markers_and_an_area_uncovers_more(table, key, shown):
    table.tap("Sam", "pictures.show", picture=key, fog=True, area=WEST)
    table.tap("Sam", "pictures.place", shown=shown, name="Ghoul", x=0.2, y=0.2)
    table.tap("Sam", "pictures.put_away")
    table.tap("Sam", "pictures.show", picture=key)
    assert halves(table) == [(OPEN, FOG)]
    assert "Ghoul" in table.reads(SCREEN)
    more = table.tap("Sam", "pictures.show", picture=key, fog=True, area=(0.5, 0, 1, 1))
    assert (halves(table), table.last.text) == ([(OPEN, SECRET)], "Sam shows more of the map.")
    table.tap("Sam", "table.undo", entry=more)
    assert halves(table) == [(OPEN, FOG)]


def test_a_change_of_scene_puts_away_a_picture_but_not_a_map(table, key, shown):
    table.tap("Sam", "pictures.put_away", keep_map=True)
    assert halves(table) == [(FOG, FOG)]
    table.tap("Sam", "pictures.show", picture=add(table, "Sam", two_halves(OPEN)))
    table.tap("Sam", "pictures.put_away", keep_map=True)
    assert halves(table) == []


def test_a_stroke_that_waited_never_lands_on_another_picture(table, shown):
    late = {"shown": shown, "points": [(0.5, 0.5)]}
    table.tap("Sam", "pictures.show", picture=add(table, "Sam", two_halves(OPEN)), fog=True)
    assert "another picture is up" in table.refused("Sam", "pictures.wipe", **late)
    table.tap("Sam", "pictures.put_away")
    assert "has been put away" in table.refused("Sam", "pictures.wipe", **late)


def test_a_recap_keeps_a_map_as_its_game_left_it(table, key):
    table.tap("Sam", "pictures.show", picture=key, fog=True, area=WEST)
    second = new_game(table)
    assert halves(table) == []
    assert not table.snapshot.tools.state.shown
    again = table.tap("Sam", "pictures.show", picture=key)
    assert halves(table) == [(OPEN, FOG)]
    table.tap("Sam", "pictures.wipe_all", shown=again)
    table.tap("Sam", "album.remove", picture=key)
    for game, east in ((1, FOG), (second, SECRET)):
        assert halves(table, "Mara", f"recap/{game}/") == [(OPEN, east)] * 2
        (inside,) = re.findall(r"base64,(.*)\)", table.page("Mara", f"recap/{game}.md"))
        assert colour_at(decoded(b64decode(inside)), 0.75, 0.5) == east


def test_an_earlier_games_show_cannot_be_undone(table, key):
    entry = table.tap("Sam", "pictures.show", picture=key)
    new_game(table)
    assert "cannot be undone" in table.refused("Sam", "table.undo", entry=entry)
    assert "Undo: Sam shows" not in table.page("Sam")


def test_a_map_of_ones_own_that_starts_under_fog_is_covered_in_each_game(table, key):
    table.tap("Sam", "pictures.show", picture=key, fog=True, area=WEST)
    table.tap("Sam", "pictures.put_away")
    table.tap("Sam", "pictures.show", picture=key, fog=True)
    assert halves(table) == [(OPEN, FOG)]
    new_game(table)
    table.tap("Sam", "pictures.show", picture=key, fog=True)
    assert halves(table) == [(FOG, FOG)]


def test_a_drawn_map_starts_covered_in_each_game(table):
    table.tap("Sam", "pictures.show", picture="plan:crypt", fog=True, area=WEST)
    assert halves(table)[0][0] != FOG
    new_game(table)
    table.tap("Sam", "pictures.show", picture="plan:crypt", fog=True)
    assert halves(table) == [(FOG, FOG)]
    assert "crypt" not in table.page("Mara")


def test_a_handout_is_kept_from_game_to_game_until_it_is_thrown_away(table, key):
    table.tap("Sam", "pictures.hand", picture=key, to=table.seat("Mara"))
    entry = table.tap("Sam", "pictures.hand", picture=key, to=table.seat("Mara"))
    assert "Keep in Pictures" in table.reads("Mara")
    table.tap("Tom", "pictures.pocket", handout=entry, throw_away=True)
    table.tap("Mara", "pictures.pocket", handout=entry)
    new_game(table)
    assert "Keep in Pictures" not in table.reads("Mara")
    assert halves(table, "Mara") == [(OPEN, SECRET)]
    table.tap("Mara", "pictures.pocket", handout=entry, throw_away=True)
    assert halves(table, "Mara") == []


def test_a_map_is_handed_over_as_far_as_it_is_uncovered(table, key, shown):
    assert "all under fog" in table.refused("Sam", "pictures.hand", picture=key, to=2)
    wipe(table, shown, 0.25)
    entry = table.tap("Sam", "pictures.hand", picture=key, to=table.seat("Mara"))
    wipe(table, shown, 0.75)
    assert sorted(halves(table, "Mara")) == [(OPEN, FOG), (OPEN, SECRET)]
    table.tap("Sam", "table.undo", entry=entry)
    assert halves(table, "Mara") == [(OPEN, SECRET)]


def test_undoing_an_earlier_show_asks_before_it_takes_a_later_one(table, key, shown):
    table.tap("Sam", "pictures.show", picture=add(table, "Sam", two_halves(OPEN)))
    with pytest.raises(NeedsConfirmation):
        table.tap("Sam", "table.undo", entry=shown)


def on_the_map(table, name=SCREEN):
    markup = table.page(name)
    return re.findall(r'class="map-marker.*?class="map-name">([^<]*?) ?<', markup)


def test_a_game_names_its_markers_and_the_gm_adds_more(table, key, monkeypatch):
    cast = [Piece("ogre", "Ogre", foe=True)]
    monkeypatch.setitem(PIECES, "ez", lambda state, party: [] if state.premise else cast)
    shown = table.tap("Sam", "pictures.show", picture=key)
    for which in ({"marker": "ogre"}, {}, {}, {"name": "<Rat>"}, {"marker": "nobody"}):
        last = table.tap("Sam", "pictures.place", shown=shown, x=0.1, y=0.1, **which)
    assert sorted(on_the_map(table)) == ["&lt;Rat&gt;", "Foe 1", "Foe 2", "Ogre"]
    table.tap("Sam", "ez.choose", premise="heist")
    table.tap("Sam", "pictures.lift", shown=shown, marker=f"own-{last - 1}")
    assert sorted(on_the_map(table)) == ["Foe 1", "Foe 2"]
    table.tap("Sam", "pictures.lift", shown=shown)
    assert on_the_map(table) == []


def test_each_limit_is_refused_with_a_sentence(table, key, shown, monkeypatch):
    monkeypatch.setattr(markers, "MOST_MARKERS", 0)
    monkeypatch.setattr(moves, "MOST_SHOWN", 1)
    monkeypatch.setattr(moves, "MOST_HANDOUTS", 0)
    other = add(table, "Sam", two_halves(OPEN))
    assert "Take some off" in table.refused("Sam", "pictures.place", shown=shown, x=0, y=0)
    assert "One game can show" in table.refused("Sam", "pictures.show", picture=other)
    assert "throw one away" in table.refused("Sam", "pictures.hand", picture=other, to=2)
    long = [(0, 0)] * (moves.MOST_POINTS + 1)
    assert "at most 48" in table.refused("Sam", "pictures.wipe", shown=shown, points=long)
