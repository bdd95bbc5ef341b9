"""An adventure saved to a file, and opened at another table."""

import json
from io import BytesIO
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from games import limits
from games.engine.refusal import Refusal
from games.models.picture import Picture
from games.pictures import store
from games.stories.rules import adventure_file
from games.stories.rules.collection import COLLECTIONS
from tests.data.tables import exported
from tests.games.stories.authors import Author, new_table, picture_bytes, post, shelf_of


@pytest.fixture
def sam(db):
    author = Author(new_table("zero"))
    author.write("title", "Café ليلى / 🐺")
    picture = author.upload()
    author.add("scenes", "1", title="The jetty", aloud="Fog.\n\nA bell.", picture=picture)
    author.add("scenes", "2", picture=picture, is_map=True)
    author.do("uncover", scene="2", left=10, top=20, right=30, bottom=40)
    return author


def opened(table, file):
    response = post(table, "Sam", "adventures/open/", file)
    assert response.status_code == 200, response.text
    return Author(table, begun=True)


def refusal(table, file):
    before = table.snapshot.revision
    response = post(table, "Sam", "adventures/open/", file)
    assert (response.status_code, table.snapshot.revision) == (400, before)
    return response.json()["refused"]


def members(file):
    with ZipFile(BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(contents, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return file.getvalue()


def edited(file, **changes):
    contents = members(file)
    text = json.dumps(json.loads(contents["adventure.json"]) | changes)
    return zipped(contents | {"adventure.json": text})


def test_a_server_that_has_never_seen_it_gets_the_same_words_and_pictures(sam):
    file, outline = sam.file(), sam.outline
    picture = store.read(key := outline.scenes[0].picture)
    Picture.objects.all().delete()
    there = new_table("zero")
    assert opened(there, file).outline == outline
    assert there.get("Sam", f"album/{key}/full.jpg").content == picture
    assert there.get("Mara", f"album/{key}/full.jpg").status_code == 404


@pytest.mark.parametrize("kind", ["ez", "guild"])
def test_every_ready_made_one_prints_and_survives_a_file(kind, db):
    here, there = new_table(kind), new_table(kind)
    ready_made = COLLECTIONS[kind].ready_made()
    assert ready_made
    for key, outline in ready_made.items():
        assert outline.scenes[-1].title in here.reads("Sam", f"adventures/print/?key={key}")
        assert (
            opened(there, here.get("Sam", f"adventures/file/?key={key}").content).outline == outline
        )


def test_opening_it_twice_makes_one_adventure(sam):
    there = new_table("zero")
    assert opened(there, sam.file()).key == opened(there, sam.file()).key
    assert len(shelf_of(there)) == 1


def test_what_was_removed_stays_out_of_the_file(sam):
    sam.do("remove", at="scenes", row="1")
    assert b"jetty" not in b"".join(members(sam.file()).values())


def test_it_opens_after_being_unzipped_given_another_picture_and_zipped_in_a_folder(sam):
    contents = {
        f"ferry/{name}": picture_bytes("plum") if name.endswith(".jpg") else data
        for name, data in members(sam.file()).items()
    }
    there = new_table("zero")
    card = opened(there, zipped(contents | {"__MACOSX/ferry/._adventure.json": b""})).outline.card(
        "1"
    )
    assert card.aloud == "Fog.\n\nA bell."
    assert card.picture != sam.outline.card("1").picture
    assert there.get("Sam", f"album/{card.picture}/full.jpg").status_code == 200


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_its_text_alone_opens_and_gives_no_right_to_the_pictures_that_it_names(sam, encoding):
    text, there = members(sam.file())["adventure.json"].decode(), new_table("zero")
    copy = opened(there, text.replace("\n", "\r\n").encode(encoding))
    assert copy.outline == sam.outline
    assert "not in your album" in there.reads("Sam", f"adventure/{copy.query('1')}")
    assert there.get("Sam", f"album/{copy.outline.card('1').picture}/full.jpg").status_code == 404
    assert list(members(copy.file())) == ["adventure.json"]


def test_each_kind_of_wrong_file_gets_its_own_sentence(sam):
    file, there = sam.file(), new_table("zero")
    contents = members(file)
    picture = next(name for name in contents if name.endswith(".jpg"))
    wrong = [
        (edited(file, game="ez"), "is for EZ One-Shot, and this table plays Zero Commitment."),
        (edited(file, game="chess"), "a game that this server does not have"),
        (edited(file, version=2), "a newer Tableside"),
        (
            edited(file, adventure={"scenes": [{"id": "1", "segments": 99}]}),
            "scenes › 1 › segments",
        ),
        (edited(file, adventure={"scenes": [{"id": "1"}] * 2}), "Two scenes have the same id"),
        (file[:-100], "damaged"),
        (contents["adventure.json"].replace(b'"zero",', b'"zero"'), "breaks at line 5"),
        (zipped(contents | {picture: b"Not a picture"}), "The picture of scene 1 was refused."),
        (zipped({"adventure.json": contents["adventure.json"]}), "has lost a picture"),
        (zipped(contents, ZIP_BZIP2), "unusual compression"),
        (zipped(contents | {"a.jpg": bytes(limits.ADVENTURE_FILE_BYTES)}), "more than 64 MiB"),
        (edited(file, padding=" " * adventure_file.MOST_TEXT_BYTES), "over 4 MiB"),
    ]
    foreign = (b"", picture_bytes(), exported(there), zipped({"a.xml": ""}), b"[" * 100_000)
    wrong += [(each, "That is not an adventure.") for each in foreign]
    for data, sentence in wrong:
        assert sentence in refusal(there, data)


def test_a_flipped_byte_anywhere_is_refused_or_harmless(sam):
    file, random, refused = sam.file(), Random(1), 0
    whole = adventure_file.unpacked(file, 2**20)
    for at in range(len(file)):
        damaged = bytearray(file)
        damaged[at] ^= 1 << random.randrange(8)
        try:
            found = adventure_file.unpacked(bytes(damaged), 2**20)
        except Refusal:
            refused += 1
        else:
            assert found == whole, at
    assert refused > len(file) / 2
