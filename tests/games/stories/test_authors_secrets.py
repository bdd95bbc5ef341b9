"""An adventure reaches its author, at each of their tables, and nobody else."""

import pytest

from games.stories.rules.collection import COLLECTIONS
from tests.data.tables import exported, imported
from tests.games.stories.authors import Author, new_table, shelf_of
from tests.support.sitting import SCREEN, AllPanelsClient

SECRET = "The ferryman drowned last spring"


def written(table, name):
    author = Author(table, name)
    author.add("scenes", "1", notes=SECRET, picture=author.upload())
    author.add("scenes", "2", title=SECRET)
    author.do("remove", at="scenes", row="2")
    return author


def everything(table, name, author, prefix=""):
    paths = ["", "journal/", "adventures/", f"adventure/{author.query('1')}"]
    paths += [f"adventures/{end}/{author.query()}" for end in ("print", "file", "newest")]
    return b"".join(table.get(name, prefix + path).content for path in paths).decode("latin-1")


@pytest.mark.parametrize("kind", COLLECTIONS)
def test_no_other_seat_screen_or_copy_has_it_and_nor_has_a_gm_who_acts_for_its_author(kind, db):
    table = new_table(kind)
    mara = written(table, "Mara")
    picture = mara.outline.scenes[0].picture
    assert SECRET in everything(table, "Mara", mara)
    seen = [everything(table, name, mara) for name in ("Sam", "Tom", SCREEN)]
    seen += [everything(table, "Sam", mara, f"as/{table.seat('Mara')}/")]
    seen += [exported(table, name).decode() for name in ("Sam", "Tom")]
    assert not [each for each in seen if SECRET in each or picture in each]
    for copy in (exported(table), exported(table, "Mara")):
        assert shelf_of(imported(copy), "Mara") == {mara.key: mara.outline}


def test_nobody_else_can_change_copy_or_delete_it(table):
    mara = written(table, "Mara")
    before, key = mara.outline, mara.key
    assert "not on your shelf" in table.refused("Sam", "stories.copy", key=key, own=True)
    write = {"key": key, "at": "scenes/1/notes", "value": ""}
    assert "not on your shelf" in table.refused("Sam", "stories.write", **write)
    assert "private" in table.refused("Sam", "stories.write", acting_for="Mara", **write)
    table.tap("Sam", "stories.delete", key=key)
    assert mara.outline == before


def test_writing_changes_no_other_screen_and_nobodys_journal(table):
    pages = [(name, path) for name in ("Tom", SCREEN) for path in ("", "journal/", "adventures/")]
    before, journal = [table.page(*each) for each in pages], table.snapshot.journal
    sam = written(table, "Sam")
    sam.do("copy", own=True)
    sam.do("delete")
    assert [table.page(*each) for each in pages] == before
    assert table.snapshot.journal == journal


def test_a_ready_made_one_shows_its_pitch_until_it_is_opened_and_only_to_the_gm(table):
    heist = COLLECTIONS["ez"].ready_made()["heist"]
    spoiler, shelf = heist.secret.problem, table.reads("Sam", "adventures/")
    assert heist.name in shelf
    assert not [text for text in (spoiler, heist.scenes[0].aloud) if text[:40] in shelf]
    for path in ("adventure/?key=heist", "adventures/print/?key=heist"):
        assert spoiler in table.reads("Sam", path)
        assert spoiler[:40] not in table.get("Mara", path).text
    assert "not on your shelf" in table.refused("Mara", "stories.copy", key="heist")


def fetch(browser, table, name):
    browser.cookies.update(table.client(name).cookies)
    assert browser.get(f"{table.base(name)}adventures/?keepsakes").status_code == 204


def test_a_guild_members_jobs_follow_them_to_their_other_guild(db):
    here, there, browser = new_table("guild"), new_table("guild"), AllPanelsClient()
    fetch(browser, here, "Mara")
    mara = written(here, "Mara")
    fetch(browser, there, "Tom")
    assert shelf_of(there, "Tom") == {mara.key: mara.outline}
    assert not shelf_of(there, "Sam")


def test_a_former_gm_can_go_on_writing_what_they_changed_at_another_table(db):
    here, there, browser = new_table("zero"), new_table("zero"), AllPanelsClient()
    fetch(browser, here, "Sam")
    sam = Author(here)
    fetch(browser, there, "Sam")
    there.tap("Sam", "table.hand_over", seat=there.seat("Mara"))
    sam.write("title", "The Late Ferry")
    behind = Author(there, begun=True)
    assert "another table" in behind.refused("write", at="notes", value="Fog")
    fetch(browser, there, "Sam")
    behind.write("notes", "Fog")
    assert (behind.outline.title, behind.outline.notes) == ("The Late Ferry", "Fog")


def test_the_shelf_leaves_nothing_at_a_table_where_one_only_plays(db):
    here, there, browser = new_table("zero"), new_table("zero"), AllPanelsClient()
    fetch(browser, here, "Sam")
    written(here, "Sam")
    fetch(browser, there, "Mara")
    assert not shelf_of(there, "Mara")
