"""Pictures in an export, in a member's copy and in an import; and when a table is erased."""

import json
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image

from games.engine.refusal import Refusal
from games.models import Picture, Table
from games.pictures import encoding, store
from games.pictures.rules.keys import album_of
from games.table.archive import erasing
from tests.data.tables import exported, imported, sealed
from tests.support.photos import BLUE, RED, add, halves, near, plain, post, saved, tags

GREEN, YELLOW, PINK = (20, 180, 40), (240, 220, 20), (250, 120, 200)


@pytest.fixture
def keys(story):
    """A picture of every sort: kept back, a map, a handout, a player's own, and a portrait."""
    made = {
        "unshown": add(story, "Sam", plain(GREEN), "the butler.jpg"),
        "map": add(story, "Sam", saved(halves()), "secret door on the right.jpg"),
        "handout": add(story, "Sam", plain(YELLOW), "forged letter.jpg"),
        "own": add(story, "Mara", plain(PINK), "my sketch.jpg"),
    }
    post(story, "Tom", f"portraits/seat-{story.seat('Tom')}/", plain((0, 200, 200)))
    story.tap("Sam", "pictures.show", picture=made["map"], fog=True, area=(0, 0, 0.4, 1))
    story.tap("Sam", "pictures.hand", picture=made["handout"], to=story.seat("Tom"))
    return made


def pictures_in(data):
    return {key: b64decode(text) for key, text in json.loads(data)["pictures"].items()}


def colours_in(data):
    """Those of the test's colours that are anywhere in a file's pictures."""
    images = [Image.open(BytesIO(each)) for each in pictures_in(data).values()]
    pixels = {pixel for image in images for _, pixel in image.getcolors(2**24)}
    known = (RED, BLUE, GREEN, YELLOW, PINK)
    return {colour for colour in known if any(near(each, colour, 25) for each in pixels)}


def erase_every_table():
    Table.objects.update(status=Table.Status.ERASING)
    erasing.purge()


def test_a_table_with_pictures_round_trips_onto_an_empty_server(story, keys):
    story.tap("Sam", "album.remove", picture=keys["handout"])
    before, data = story.snapshot, exported(story)
    stored = list(Picture.objects.order_by("key").values_list("key", "data"))
    assert len(stored) == 5
    erase_every_table()
    assert not Picture.objects.exists()

    new = imported(data)
    assert list(Picture.objects.order_by("key").values_list("key", "data")) == stored
    assert new.snapshot.tools.state == before.tools.state
    assert album_of(new.snapshot.keepsakes, 1) == album_of(before.keepsakes, 1)
    assert new.get("Sam", f"album/{keys['unshown']}/small.jpg").status_code == 200
    assert pictures_in(exported(new)) == pictures_in(data)


def test_erasing_one_copy_of_a_table_leaves_the_others_pictures(story, keys):
    original = story.snapshot.table.id
    imported(exported(story))
    Table.objects.filter(pk=original).update(status=Table.Status.ERASING)
    erasing.purge()
    assert all(map(store.read, keys.values()))


@pytest.mark.parametrize("is_filed", [False, True])
def test_a_members_copy_has_their_own_and_only_what_they_saw_of_the_rest(story, keys, is_filed):
    if is_filed:
        story.tap("Sam", "table.start_game", kind="ez", after=story.snapshot.game.number)
    mara, tom = exported(story, "Mara"), exported(story, "Tom")
    assert colours_in(mara) == {RED, PINK}
    assert colours_in(tom) == {RED, YELLOW}
    for data in (mara, tom):
        for secret in ("butler", "secret door", "forged", keys["unshown"], keys["map"]):
            assert secret.encode() not in data
    assert b"my sketch" in mara
    assert b"my sketch" not in exported(story, "Sam")
    assert colours_in(exported(story, "Sam")) == {RED, BLUE, GREEN, YELLOW}

    erase_every_table()
    assert colours_in(exported(imported(mara))) == {RED, PINK}


def _swapped(whole, key, data):
    """The file with other bytes for one picture, and every mention of it under their digest."""
    whole["pictures"][key] = b64encode(data).decode()
    return json.loads(json.dumps(whole).replace(key, encoding.digest(data)))


@pytest.mark.parametrize(
    "data",
    [b"<script>", plain()[:-300], saved(halves(), exif=tags()), plain(size=(9000, 8))],
    ids=["no picture", "cut short", "tagged", "too wide"],
)
def test_an_import_refuses_bytes_that_an_upload_would_not_have_stored(table, data):
    key = add(table, "Sam")
    whole = _swapped(json.loads(exported(table)), key, data)
    with pytest.raises(Refusal, match="one of its pictures"):
        imported(sealed(whole))
    assert (Table.objects.count(), Picture.objects.count()) == (1, 1)


def test_an_import_cannot_replace_or_borrow_another_tables_picture(table):
    key = add(table, "Sam")
    whole, original = json.loads(exported(table)), store.read(key)
    for pictures, fault in (
        ({key: b64encode(plain(BLUE)).decode()}, "one of its pictures"),
        ({key: "not base64!"}, "base64"),
        ({}, "a picture that it does not have"),
    ):
        with pytest.raises(Refusal, match=fault):
            imported(sealed(whole | {"pictures": pictures}))
    assert store.read(key) == original
