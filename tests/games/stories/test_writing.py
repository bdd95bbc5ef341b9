"""The editor's commands, and its form, for every game."""

import re
from random import Random

import pytest

from games.engine.keepsakes import Keepsake
from games.engine.refusal import Refusal
from games.stories.rules import collection
from games.stories.rules.collection import COLLECTIONS
from games.stories.rules.form import boxes
from games.stories.rules.outline import MOST_REMOVED, MOST_SCENES, Row
from games.table.commit import keepsake_store, loading
from games.table.commit.snapshot import Part
from tests.games.stories.authors import Author, new_table, shelf_of
from tests.support.controls import controls

PEOPLE = "scenes/1/people"


@pytest.fixture
def sam(db):
    author = Author(new_table("zero"))
    author.write("title", "The Late Ferry")
    author.add("scenes", "1", title="The jetty")
    return author


def names(author):
    return [each.name for each in author.outline.scenes[0].people]


def models_in(model):
    yield model
    for box in boxes(model).values():
        if box.model:
            assert box.kind == "section" or issubclass(box.model, Row), box
            yield from models_in(box.model)


@pytest.mark.parametrize("kind", COLLECTIONS)
def test_every_list_names_its_rows_and_every_section_has_fields(kind):
    for model in models_in(COLLECTIONS[kind].model):
        assert boxes(model), model
        if issubclass(model, Row):
            assert re.fullmatch(r"(an?|some) \w.*", model.model_config["title"])


@pytest.mark.parametrize("kind", COLLECTIONS)
def test_pressing_whatever_the_editor_offers_leaves_an_adventure_that_prints(kind, db):
    table, random = new_table(kind), Random(kind)
    author, done = Author(table), set()
    author.add("scenes", "1", picture=author.upload(), is_map=True)
    for _ in range(60):
        scene = random.choice(["", "1", "1", "1"])
        offered = {}
        for each in controls(table.page("Sam", f"adventure/{author.query(scene)}")):
            if each.op.startswith("stories.") and each.op not in ("stories.delete", "stories.copy"):
                offered.setdefault(each.op, []).append(each)
        message = random.choice(random.choice(list(offered.values()))).message(random)
        try:
            table.tap("Sam", message["op"], **message["args"])
            done.add(message["op"].removeprefix("stories."))
        except Refusal as refusal:
            assert "Something went wrong" not in str(refusal), message  # noqa: PT017
    assert done >= {"write", "add", "move", "remove", "put_back"}
    assert "For the GM only" in table.reads("Sam", f"adventures/print/{author.query()}")


def test_words_on_their_way_follow_their_row_when_it_moves(sam):
    for row, name in enumerate(("Odile", "Bram", "Fen"), 1):
        sam.add(PEOPLE, str(row), name=name)
    sam.do("remove", at=PEOPLE, row="1")
    sam.do("move", at=PEOPLE, row="3", place=1)
    sam.type(f"{PEOPLE}/2/name", "Bram", "Bram the ferryman")
    assert names(sam) == ["Fen", "Bram the ferryman"]
    assert "removed" in sam.refused("write", at=f"{PEOPLE}/1/name", value="Odile Marsh")


def test_so_do_those_for_a_copy_of_a_ready_made_one_whose_rows_have_no_ids(table):
    table.tap("Sam", "stories.copy", key="heist")
    sam = Author(table, begun=True)
    card = next(card for card in sam.outline.scenes if len(card.people) > 1)
    people = f"scenes/{card.id}/people"
    sam.do("move", at=people, row="2", place=1)
    sam.write(f"{people}/2/about", "Moved up")
    moved = sam.outline.card(card.id).people[0]
    assert (moved.name, moved.about) == (card.people[1].name, "Moved up")


def test_two_devices_in_one_box_keep_both_their_words(sam):
    sam.write("notes", "The ferry is late.")
    sam.type("notes", "The ferry is late.", "The ferry is late. It is empty.")
    sam.type("notes", "The ferry is late.", "The last ferry is late.")
    assert sam.outline.notes == "The last ferry is late. It is empty."


def test_what_is_removed_goes_back_where_it_was_with_its_words(sam):
    sam.add(PEOPLE, "1", name="Odile")
    sam.add(PEOPLE, "2", name="Bram")
    before = sam.outline
    sam.do("remove", at=PEOPLE, row="1")
    assert "Put back Odile" in sam.table.reads("Sam", f"adventure/{sam.query('1')}")
    assert sam.outline.unused_id(PEOPLE, ["2"]) == "3"
    sam.do("remove", at="scenes", row="1")
    assert "Put back The jetty" in sam.table.reads("Sam", f"adventure/{sam.query('1')}")
    sam.do("put_back", at="scenes", row="1")
    sam.do("put_back", at=PEOPLE, row="1")
    assert sam.outline == before


def test_only_the_latest_removals_are_kept_and_a_blank_row_is_not_one(sam):
    for row in range(MOST_REMOVED + 1):
        sam.add(PEOPLE, str(row), name=f"Guard {row}")
        sam.do("remove", at=PEOPLE, row=str(row))
    sam.add(PEOPLE, "blank")
    sam.do("remove", at=PEOPLE, row="blank")
    kept = [each.heading for each in sam.outline.removed]
    assert kept == [f"Guard {row}" for row in range(MOST_REMOVED, 0, -1)]


def test_a_duplicate_follows_its_original_and_a_repeated_tap_adds_no_more(sam):
    sam.add("scenes", "2", title="The crossing")
    revision = sam.do("add", at="scenes", row="3", like="1")
    assert sam.do("add", at="scenes", row="3", like="1") == revision
    found = [(card.id, card.title) for card in sam.outline.scenes]
    assert found == [("1", "The jetty"), ("3", "The jetty"), ("2", "The crossing")]


@pytest.mark.parametrize(
    ("at", "value", "sentence"),
    [
        ("title", "x" * 41, "Title is too long: the most is 40 characters."),
        ("scenes/1/segments", "13", "must be 12 or less."),
        ("scenes/1/segments", "", "must be a whole number."),
        ("scenes/1/picture", "0" * 32, "not in your album"),
        ("scenes/1/id", "other", "removed"),
        ("scenes", "none", "removed"),
        ("removed", "none", "removed"),
    ],
)
def test_a_bad_value_is_refused_in_a_sentence(sam, at, value, sentence):
    assert sentence in sam.refused("write", at=at, value=value)


def test_a_list_of_text_is_typed_one_on_each_line(table):
    sam = Author(table)
    sam.write("told/alone", "Who owes you?\n\n  What do   you hide? \n")
    assert sam.outline.told.alone == ("Who owes you?", "What do you hide?")
    assert "at most 8" in sam.refused("write", at="told/alone", value="Why?\n" * 9)
    assert "300 characters" in sam.refused("write", at="told/alone", value="x" * 301)


def test_an_emptied_wage_follows_the_guilds_pay_again(db):
    mara = Author(new_table("guild"), "Mara")
    mara.write("briefing/wage", "35")
    assert mara.outline.briefing.wage == 35
    mara.write("briefing/wage", "")
    assert mara.outline.briefing.wage is None


def test_an_area_is_dragged_in_any_direction_and_goes_with_its_picture(sam):
    sam.write("scenes/1/picture", sam.upload())
    sam.do("uncover", scene="1", left=80, top=10, right=20, bottom=50)
    assert sam.outline.scenes[0].area == (0.2, 0.1, 0.8, 0.5)
    sam.write("scenes/1/picture", sam.upload("plum"))
    assert sam.outline.scenes[0].area is None


def test_the_limits_are_refused_in_a_sentence_and_deleting_makes_room(sam, monkeypatch):
    for row in range(2, MOST_SCENES + 1):
        sam.add("scenes", str(row))
    assert "the most is 30" in sam.refused("add", at="scenes", row="more")
    monkeypatch.setattr(collection, "MOST_OWN", 1)
    assert "Delete one first" in sam.refused("copy", own=True)
    monkeypatch.setattr(collection, "MOST_CHARACTERS", len(sam.outline.model_dump_json()) + 100)
    assert "Shorten it" in sam.refused("write", at="notes", value="word " * 50)
    sam.do("delete")
    sam.table.tap("Sam", "stories.new")
    assert [each.name for each in shelf_of(sam.table).values()] == [""]


def test_new_leads_to_a_blank_one_and_leaves_no_pile_of_them(sam):
    table = sam.table
    blank = Author(table)
    sam.write("notes", "Newer than the blank one")
    table.tap("Sam", "stories.new")
    assert list(shelf_of(table)) == [blank.key, sam.key]
    assert table.get("Sam", "adventures/newest/").url.endswith(f"adventure/{blank.query()}")


def test_a_copy_is_named_as_one_and_leaves_its_original_alone(table):
    sam = Author(table)
    sam.write("told/title", "A" * 40)
    sam.do("copy", own=True)
    assert [each.name for each in shelf_of(table).values()] == ["A" * 33 + " (copy)", "A" * 40]


def test_a_premise_saved_in_format_1_is_an_adventure_that_can_be_given_scenes(table):
    json = (
        '{"told":{"title":"Salt & Iron / #2?","genre":"","setting":"","premise":"Bake.",'
        '"name_question":"Who?","specialty_question":"What?","alone":[],"together":[]},'
        '"secret":{"problem":"The oven","notes":""}}'
    )
    saved = Keepsake("ez.premise", "Salt & Iron / #2?", json, table.seat("Sam"))
    keepsake_store.store(table.snapshot.table.id, 1, [saved], ())
    table._known = loading.refreshed(table.snapshot, Part.KEEPSAKES)
    sam = Author(table, begun=True)
    sam.add("scenes", "1", title="Dawn")
    assert "Salt & Iron / #2?" in table.reads("Sam", "adventures/")
    assert "The oven" in table.reads("Sam", f"adventure/{sam.query()}")
    assert (sam.outline.pitch, sam.outline.scenes[0].title) == ("Bake.", "Dawn")


def test_the_printout_has_every_word_and_each_map_once(sam):
    cave = sam.upload()
    sam.write("scenes/1/aloud", "Fog <b>rolls</b> in.")
    sam.add(PEOPLE, "1", name="Odile", about="Counts the passengers twice")
    sam.add("scenes", "2", title="The crossing", clock="The tide", finale=True)
    for scene, left in (("1", 10), ("2", 60)):
        sam.write(f"scenes/{scene}/picture", cave)
        sam.write(f"scenes/{scene}/is_map", True)
        sam.do("uncover", scene=scene, left=left, top=0, right=left + 20, bottom=100)
    page = sam.table.page("Sam", f"adventures/print/{sam.query()}")
    text = sam.table.reads("Sam", f"adventures/print/{sam.query()}")
    for words in (
        "Fog <b>rolls</b> in.",
        "Odile Counts the passengers twice",
        "The tide",
        "Finale",
    ):
        assert words in text
    assert text.count("segments") == 1
    assert page.count(cave) == 1
    assert re.findall(r'<text x="(\d+)%"[^>]*>(\d)<', page) == [("20", "1"), ("70", "2")]
