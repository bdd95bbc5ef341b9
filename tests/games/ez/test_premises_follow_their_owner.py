"""Saved premises follow their owner's browser between tables."""

import pytest

from games.models import Table
from games.models.keepsake import OwnedKeepsake
from games.table.commit import keepsake_owners
from games.table.views.identity import HOST_COOKIE, SEAT_COOKIE, host_key
from tests.games.ez.premises import run_own, saved_by_format_1, write
from tests.support.sitting import AllPanelsClient, Sitting


class Browser(AllPanelsClient):
    def sit(self, table, name="Sam"):
        self.cookies.update(table.client(name).cookies)

    def page(self, table):
        return self.get(table.base("Sam")).text

    def found(self):
        return self.post("/new/", {"kind": "ez"}, follow=True).text


def new_table():
    return Sitting("ez", "Another", "Sam", "Mara")


def opened(*tables):
    browser = Browser()
    for table in tables:
        browser.sit(table)
        browser.page(table)
    return browser


@pytest.fixture(params=["older", "newer"])
def pair(db, request):
    """The table where something is done, and Sam's other one."""
    tables = new_table(), new_table()
    return (opened(*tables), *(tables if request.param == "older" else reversed(tables)))


def test_a_save_an_edit_and_a_deletion_at_one_table_hold_at_the_other(pair):
    sam, here, there = pair
    key = run_own(here)
    assert "Moon Bakers" in sam.page(there)
    here.tap("Sam", "ez.note", notes="The oven is alive")
    assert sam.get(there.base("Sam") + "?keepsakes").status_code == 204
    there.tap("Sam", "ez.choose", premise=key, own=True)
    assert there.state.secrets[1].notes == "The oven is alive"
    there.tap("Sam", "stories.delete", key=key)
    assert "Saved by you" not in sam.page(here)
    assert "Moon Bakers" not in sam.found()


def test_a_table_that_is_behind_neither_overwrites_nor_brings_back(pair):
    sam, here, there = pair
    key = run_own(here)
    sam.page(there)
    here.tap("Sam", "ez.note", notes="Newer")
    stale = {"key": key, "at": "secret/notes", "value": "Older"}
    assert "another table" in there.refused("Sam", "stories.write", **stale)
    sam.page(there)
    there.tap("Sam", "stories.delete", key=key)
    assert "another table" in here.refused("Sam", "ez.note", notes="Late")
    sam.page(here)
    here.tap("Sam", "ez.note", notes="Late")
    assert "Moon Bakers" not in sam.page(there)


def test_looking_at_a_table_that_is_up_to_date_writes_nothing(pair):
    sam, here, there = pair
    write(here)
    sam.page(there)
    revisions = here.snapshot.revision, there.snapshot.revision
    sam.page(here)
    sam.page(there)
    assert (here.snapshot.revision, there.snapshot.revision) == revisions


def test_a_deleted_premise_does_not_come_back_from_an_old_copy_but_can_be_written_anew(db):
    here, there, old = (new_table() for _ in range(3))
    for table in (here, old):
        saved_by_format_1(table, "Moon Bakers", "You bake.")
    sam = opened(here, there)
    here.tap("Sam", "stories.delete", key="Moon Bakers")
    sam.sit(old)
    assert "Moon Bakers" not in sam.page(old) + sam.page(there)
    write(here)
    assert "Moon Bakers" in sam.page(there)


def test_versions_saved_before_they_followed_their_owner_are_all_kept(db):
    tables, sam = [new_table() for _ in range(3)], Browser()
    for table, premise in zip(tables, ("First", "First", "Second"), strict=True):
        saved_by_format_1(table, "Moon Bakers", premise)
        sam.sit(table)
    sam.page(tables[0])
    told = {}
    for key in ("Moon Bakers", "Moon Bakers (2)"):
        tables[0].tap("Sam", "ez.choose", premise=key, own=True)
        told[key] = tables[0].state.premise.premise
    assert told == {"Moon Bakers": "Second", "Moon Bakers (2)": "First"}
    assert OwnedKeepsake.objects.count() == 2


def test_nothing_is_left_in_another_gms_seat_or_at_a_table_where_one_only_plays(db):
    own, anns = new_table(), new_table()
    sam, ann = opened(own), opened(anns)
    write(own)
    for name in ("Mara", "Sam"):
        sam.sit(anns, name)
        sam.page(anns)
    assert not anns.snapshot.keepsakes
    assert "Moon Bakers" not in ann.page(anns) + ann.found()


def test_nor_in_a_seat_that_the_host_visits_before_its_owner_has_looked(table):
    host = opened(table)
    host.cookies[HOST_COOKIE] = host_key()
    write(table)
    table.tap("Sam", "table.start_game", kind="ez", after=1)
    table.tap("Sam", "table.hand_over", seat=2)
    visit = host.post(f"/host/{table.snapshot.table.slug}/seat/", {"seat": 2}, follow=True)
    assert "Choose tonight’s story" in visit.text
    assert "Moon Bakers" not in table.page("Mara")


def test_they_reach_a_player_who_is_handed_the_chair_and_not_the_next_gm(table):
    own = new_table()
    mara = opened(own)
    write(own)
    mara.sit(table, "Mara")
    table.tap("Sam", "table.hand_over", seat=2)
    assert "Moon Bakers" in mara.page(table)
    table.tap("Mara", "table.hand_over", seat=3)
    assert "Moon Bakers" not in table.page("Tom") + table.page("Tom", "as/2/")


def test_a_second_device_shares_them_until_the_seats_link_is_replaced(table):
    laptop, phone = opened(table), opened(table)
    write(table)
    assert "Moon Bakers" in phone.found()
    del phone.cookies[SEAT_COOKIE + table.snapshot.table.slug]
    write(table, title="Mars Bakers")
    assert "Mars Bakers" in phone.found()
    laptop.post(table.base("Sam") + "link/")
    write(table, title="Venus Bakers")
    assert "Venus Bakers" not in phone.found()
    assert all(f"{each} Bakers" in laptop.found() for each in ("Moon", "Venus"))


def test_an_owner_goes_with_the_last_of_their_tables(pair):
    _, here, there = pair
    write(here)
    for table, left in ((here, 1), (there, 0)):
        Table.objects.filter(pk=table.snapshot.table.id).delete()
        keepsake_owners.drop_unused()
        assert OwnedKeepsake.objects.count() == left
