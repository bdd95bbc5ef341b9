"""A seat's own pictures: adding, naming and removing them, and who can see them."""

from io import BytesIO

from django.test import Client
from PIL import Image

from games import limits
from games.models import Entry, Picture
from games.pictures import store
from games.pictures.rules.keys import album_of
from games.pictures.screens.chooser import chooser
from games.table.archive import erasing
from games.table.views.identity import SEAT_COOKIE
from tests.data.tables import buttons
from tests.support.photos import BLUE, RED, add, plain, post
from tests.support.sitting import SCREEN, Sitting


def names(table, name):
    return [each.name for each in album_of(table.snapshot.keepsakes, table.seat(name)).values()]


def test_a_picture_is_listed_under_its_files_name_and_served_to_its_owner(table):
    key = add(table, "Sam", plain(size=(1200, 800)), "Cellar <b>stairs.JPG")
    assert names(table, "Sam") == ["Cellar <b>stairs"]
    assert "Cellar &lt;b&gt;stairs" in table.page("Sam")
    for path, size in (("full", (1200, 800)), ("small", (400, 267))):
        response = table.get("Sam", f"album/{key}/{path}.jpg")
        assert Image.open(BytesIO(response.content)).size == size
        assert response["Cache-Control"].startswith("private")


def test_an_unshown_picture_reaches_nobody_else(table):
    others = ("Mara", SCREEN)
    before = [table.page(each) for each in others]
    key = add(table, "Sam", filename="the butler did it.jpg")
    assert [table.page(each) for each in others] == before
    table.tap("Sam", "table.hand_over", seat=table.seat("Mara"))
    acting = f"as/{table.seat('Sam')}/"
    for name, base in (("Mara", ""), ("Mara", acting), ("Tom", ""), (SCREEN, "")):
        for page in ("", "journal/"):
            text = table.page(name, base + page)
            assert key not in text
            assert "butler" not in text
        for path in (f"album/{key}/full.jpg", f"album/{key}/small.jpg", f"portraits/{key}.jpg"):
            assert table.get(name, base + path).status_code == 404
    assert "private" in post(table, "Mara", acting + "album/add/", plain()).json()["refused"]
    assert "no longer" in table.refused("Mara", "album.rename", picture=key, name="Mine")
    table.tap("Mara", "album.remove", picture=key)
    assert names(table, "Sam") == ["the butler did it"]
    assert not any("butler" in str(each) for each in Entry.objects.values())


def test_typing_a_key_into_ones_notes_does_not_put_its_picture_in_ones_copy(table):
    key = add(table, "Sam")
    table.tap("Mara", "tools.note", page=1, text=key)
    assert table.get("Mara", "data/copy.json").json()["pictures"] == {}


def test_the_same_file_twice_is_one_picture_and_two_files_get_two_names(table):
    first = add(table, "Sam", plain(RED), "image.jpg")
    add(table, "Sam", plain(BLUE), "image.jpg")
    assert add(table, "Sam", plain(RED), "copy.jpg") == add(table, "Mara", plain(RED)) == first
    assert names(table, "Sam") == ["image", "image 2"]
    assert Picture.objects.count() == 2


def test_any_file_name_will_do(table):
    for shade, filename in enumerate(("", "x" * 900 + ".jpg", "a\0\nb\u202e.png", "../../ü.jpg")):
        add(table, "Sam", plain((shade * 50, 0, 0)), filename)
    assert names(table, "Sam") == ["ü", "a b", "x" * 40, "Picture"]


def test_a_renamed_picture_keeps_its_place(table):
    key = add(table, "Sam", plain(RED), "first.jpg")
    add(table, "Sam", plain(BLUE), "second.jpg")
    table.tap("Sam", "album.rename", picture=key, name="The crypt")
    assert names(table, "Sam") == ["second", "The crypt"]


def test_bytes_go_when_the_last_thing_that_names_them_does(table):
    shared, shown = add(table, "Sam", plain(RED)), add(table, "Sam", plain(BLUE))
    add(table, "Mara", plain(RED))
    table.tap("Sam", "pictures.show", picture=shown)
    for key in (shared, shown):
        table.tap("Sam", "album.remove", picture=key)
    erasing.purge()
    assert store.read(shared)
    table.tap("Mara", "album.remove", picture=shared)
    erasing.purge()
    assert list(Picture.objects.values_list("key", flat=True)) == [shown]


def test_a_picture_that_is_added_again_during_a_sweep_stays(table, monkeypatch):
    table.tap("Sam", "album.remove", picture=(key := add(table, "Sam")))
    monkeypatch.setattr("games.pictures.references.anywhere", lambda: add(table, "Tom") and set())
    erasing.purge()
    assert store.read(key)


def test_a_gms_pictures_follow_them_to_their_next_table(table):
    browser, other = table.client("Sam"), Sitting("zero", "Next Week", "Sam", "Mara")
    browser.get(table.base("Sam"))
    key = add(table, "Sam", filename="harbour.jpg")
    info = other.snapshot.table
    browser.cookies[SEAT_COOKIE + info.slug] = info.keys[1]
    assert key in browser.get(other.base("Sam")).text
    assert other.get("Sam", f"album/{key}/full.jpg").status_code == 200
    # Neither table has seen what the other did since.
    table.tap("Sam", "album.rename", picture=key, name="Quay")
    other.tap("Sam", "album.rename", picture=key, name="Docks")
    browser.get(table.base("Sam"))
    assert names(table, "Sam") == ["Docks"]


def test_a_full_table_says_so_and_keeps_some_room_for_the_gm(table, monkeypatch):
    size = len(store.read(add(table, "Mara", plain(RED))))
    monkeypatch.setattr(limits, "PICTURES_BYTES", int(size * 2.5))
    monkeypatch.setattr(limits, "PICTURES_BYTES_RESERVED", size)
    assert "for the GM" in post(table, "Mara", "album/add/", plain(BLUE)).json()["refused"]
    key = add(table, "Sam", plain(BLUE))
    assert "no room" in post(table, "Sam", "album/add/", plain((0, 99, 0))).json()["refused"]
    assert Picture.objects.count() == 2
    table.tap("Sam", "album.remove", picture=key)
    add(table, "Sam", plain((0, 99, 0)))


def test_the_gm_can_make_room_by_forgetting_the_earliest_games_pictures(story, monkeypatch):
    keys = [add(story, "Sam", plain(colour)) for colour in (RED, BLUE)]
    for key in keys:
        story.tap("Sam", "pictures.show", picture=key)
        story.tap("Sam", "album.remove", picture=key)
        story.tap("Sam", "table.start_game", kind="ez", after=story.snapshot.game.number)
    assert "Make room" not in story.reads("Sam")
    monkeypatch.setattr("games.pictures.screens.album.MANY_SHOWN", 2)
    story.tap("Sam", "album.make_room", **buttons(story, "Sam")["album.make_room"])
    erasing.purge()
    assert [bool(store.read(key)) for key in keys] == [False, True]


def test_an_album_has_a_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES_IN_AN_ALBUM", 1)
    add(table, "Sam", plain(RED))
    assert "Remove some" in post(table, "Sam", "album/add/", plain(BLUE)).json()["refused"]


def test_an_upload_needs_the_token(table):
    browser, base = Client(enforce_csrf_checks=True), table.base("Sam")
    browser.cookies = table.client("Sam").cookies
    token = browser.get(base + "album/token/").json()["token"]
    for given, status in (("", 403), (token, 200)):
        sent = browser.post(
            base + "album/add/", plain(), "image/jpeg", headers={"X-CSRFToken": given}
        )
        assert sent.status_code == status


def test_the_chooser_offers_only_ones_own(table):
    own, other = add(table, "Sam", plain(RED)), add(table, "Mara", plain(BLUE))
    view = chooser(table.snapshot.keepsakes, table.seat("Sam"), "/", other, ["plan:nowhere"])
    assert ([each.key for each in view.choices], view.chosen) == ([own], None)
