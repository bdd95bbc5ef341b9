"""A panel is empty until it is asked for, by htmx or over the socket."""

import json

import pytest
from django.test import Client

from config import registry
from games.table.screens import render
from games.table.screens.page_request import LONGEST_PANEL_ID, MOST_PANELS
from tests.support.phone import Phone, fetch, parse
from tests.support.sitting import SCREEN, Sitting

HTMX = {"HX-Request": "true"}


def get(table, name, path="", **options):
    """As a browser asks, and so with no panel open unless the path names it."""
    client = Client()
    client.cookies = table.client(name).cookies
    return client.get(table.base(name) + path, **options)


def bodies(markup):
    dialogs = parse(markup).find("panels").children
    return {each.id: "".join(map(str, each.children[1].children)) for each in dialogs}


@pytest.mark.parametrize("game", registry.demos())
def test_a_page_has_empty_panels_and_htmx_fetches_what_each_would_hold(db, game):
    table = Sitting.of(registry.make_demo(game))
    for person in table.snapshot.table.party.ring[:2]:
        closed, whole = bodies(get(table, person.name).text), bodies(table.page(person.name))
        assert closed == dict.fromkeys(whole, "")
        assert "Call me" in whole["settings"]
        for panel, contents in whole.items():
            assert get(table, person.name, f"?panel={panel}", headers=HTMX).text == contents


def test_a_closed_panel_is_not_rendered(story, monkeypatch):
    macros, find = set(), render._macro
    monkeypatch.setattr(render, "_macro", lambda name: macros.add(name) or find(name))
    render.leaf_bytes.cache_clear()
    get(story, "Sam")
    assert "games/table/seats.html:seat_list" not in macros
    get(story, "Sam", "?panel=seats")
    assert "games/table/seats.html:seat_list" in macros


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("Mara", "?panel=seats"),
        ("Mara", "?panel=ez-rulings"),
        ("Mara", "as/3/?panel=tools-notes"),
        ("Sam", "as/2/?panel=settings"),
        ("Sam", "?panel=stage"),
        ("Sam", "?panel=*"),
        ("Sam", "?panel="),
        (SCREEN, "?panel=invite"),
    ],
)
def test_a_panel_that_the_viewer_does_not_have_is_not_found(story, name, path):
    assert get(story, name, path, headers=HTMX).status_code == 404


def test_a_panel_needs_a_seat_as_its_page_does(story, client):
    assert client.get(story.base("Sam") + "?panel=invite", headers=HTMX).status_code == 403


def test_only_open_panels_are_pushed_and_pushed_equals_fetched(server, closing):
    links = server.demo("ez")
    mara = closing(Phone(server, links.players[0], panels=()))
    laptop = closing(Phone(server, links.players[0]))
    laptop.tap("tools.note", text="The butler lies.")
    assert "butler" not in str(mara.settle().frames)
    assert "The butler lies." in mara.watch("tools-notes").text
    laptop.tap("tools.note", text="The cook lies.")
    assert "The cook lies." in mara.settle().text
    assert mara.html == mara.fetched()
    fetched = fetch(server, mara.path, mara.cookie, headers=HTMX)
    assert fetched.text == bodies(mara.html)["tools-notes"]
    mara.watch()
    laptop.tap("tools.note", text="The maid lies.")
    assert "maid" not in str(mara.settle().frames)
    assert mara.html == mara.fetched()
    assert "The maid lies." in closing(Phone(server, links.players[0], panels=["tools-notes"])).text


def test_a_panel_is_pushed_only_while_the_viewer_has_it(server, closing):
    links = server.demo("ez")
    gm, mara = (closing(Phone(server, each, panels=())) for each in (links.gm, links.players[0]))
    assert "Add seat" in gm.watch("seats").text
    assert "Add seat" not in str(mara.watch("seats").frames)
    gm.tap("table.hand_over", seat=2)
    assert "Add seat" not in gm.text
    assert "Add seat" in mara.settle().text


def test_every_list_of_panels_gets_a_reply_and_a_bad_one_changes_nothing(server, closing):
    gm = closing(Phone(server, server.demo("ez").gm, panels=["seats"]))
    too_many, too_long = list(map(str, range(MOST_PANELS + 1))), ["x" * (LONGEST_PANEL_ID + 1)]
    for bad in (too_many, too_long, "invite", [["invite"]], [1], None):
        gm.socket.send(json.dumps({"panels": bad}))
        assert gm.answer(None)["refused"]
    assert gm.settle().html == gm.fetched()
    before = len(gm.frames)
    assert len(gm.watch("seats").frames) - before >= 2
