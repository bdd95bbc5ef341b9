import re

import pytest
from django.test import Client

from games import limits
from games.engine.text import initial
from games.table.actions.script import Script
from games.table.commit import gate, taps
from tests.games.table.asking import Asker, join
from tests.support.sitting import SCREEN, words

NONCE = "n" * 32


def ring(table):
    return [person.name for person in table.snapshot.table.party.players]


def test_a_name_is_all_that_joining_takes(table):
    assert "Lou" in words(join(table, "  Lou ").text)
    assert ring(table) == ["Mara", "Tom", "Priya", "Lou"]


def test_a_code_is_read_in_any_case_with_spaces_or_dashes(table, client):
    code = table.snapshot.table.code
    typed = f" {code[:3].lower()}-{code[3:]} "
    assert client.get("/j/", {"code": typed})["Location"] == f"/j/{code}"


def test_a_join_form_sent_twice_makes_one_seat_and_both_get_it(table):
    pages = [join(table, "Lou", nonce=NONCE) for _ in range(2)]
    assert ring(table).count("Lou") == 1
    assert {page.request["PATH_INFO"] for page in pages} == {table.base("Sam")}


def test_a_personal_link_opens_the_seat_until_it_is_replaced(table):
    link = f"/s/{table.snapshot.table.keys[2]}"
    assert link in table.page("Mara", "link/")
    assert link not in table.page("Sam") + table.page("Sam", "as/2/link/")
    other_device = Client()
    assert other_device.get(link, follow=True).status_code == 200
    assert table.client("Mara").post(table.base("Mara") + "link/", follow=True).status_code == 200
    assert other_device.get(table.base("Mara")).status_code == 403
    assert Client().get(link).status_code == 404


def test_a_locked_table_takes_no_newcomers_but_lets_its_own_people_back(table):
    table.tap("Sam", "table.lock", locked=True)
    assert "locked" in join(table, "Lou").text
    assert "Lou" not in ring(table)
    assert "Asking for Mara" in Asker(table, "Mara").reads()


def test_a_replaced_code_stops_working_and_seats_stay(table, client):
    old = table.snapshot.table.code
    table.tap("Sam", "table.replace_code", code=old)
    assert client.get(f"/j/{old}").status_code == 404
    assert table.snapshot.table.code in table.page("Mara")


def test_a_replaced_screen_link_stops_working(table, client):
    old = table.base(SCREEN)
    table.tap("Sam", "table.replace_screen_link")
    assert client.get(old).status_code == 404


def test_the_gm_arranges_renames_and_removes_seats(table):
    mara = table.client("Mara")
    table.tap("Sam", "table.add_seat", name="Lou")
    table.tap("Sam", "table.move_seat", seat=table.seat("Lou"), place=1)
    table.tap("Sam", "table.rename_seat", seat=3, name="Thomas")
    table.tap("Sam", "table.remove_seat", seat=2)
    assert ring(table) == ["Lou", "Thomas", "Priya"]
    assert mara.get(table.base("Tom")).status_code == 403
    assert "Lou no phone" in table.reads(SCREEN)


def test_players_change_only_their_own_seats(table):
    assert "Only the GM" in table.refused("Mara", "table.rename_seat", seat=3, name="X")
    assert "Only the GM" in table.refused("Mara", "table.remove_seat", seat=3)
    assert "already at" in table.refused("Mara", "table.rename_seat", seat=2, name="TOM")


def test_a_full_table_says_so(table):
    for n in range(limits.SEATS - 4):
        table.join(f"Guest {n}")
    assert f"it seats {limits.SEATS}" in join(table, "One more").text


def test_the_role_goes_with_the_chair(table):
    table.tap("Sam", "table.hand_over", seat=2)
    assert "Only the GM" in table.refused("Sam", "table.lock", locked=True)
    assert table.get("Sam", "as/3/").status_code == 302
    table.tap("Mara", "table.lock", locked=True)


def test_the_chair_always_has_a_holder_with_a_device(table):
    table.tap("Sam", "table.add_seat", name="Lou")
    assert "no device" in table.refused("Sam", "table.hand_over", seat=table.seat("Lou"))
    for leaver in ("Sam", "Mara", "Tom"):
        table.tap(leaver, "table.remove_seat", seat=table.seat(leaver))
    assert table.snapshot.table.party.chair == table.seat("Priya")
    assert "must stay" in table.refused("Priya", "table.remove_seat", seat=4)


def test_the_journal_tells_being_removed_from_leaving(table):
    table.tap("Sam", "table.remove_seat", seat=2)
    assert table.last.text == "Sam removed Mara from the table."
    table.tap("Sam", "table.remove_seat", seat=3, acting_for="Tom")
    assert table.last.text == "Sam removed Tom from the table."
    table.tap("Priya", "table.remove_seat", seat=4)
    assert table.last.text == "Priya left the table."


def test_somebody_removed_is_offered_their_own_seat_back(table):
    phone = table.client("Mara")
    table.tap("Sam", "table.remove_seat", seat=2)
    assert "Mara’s seat is kept" in words(phone.get(table.base("Sam")).text)
    assert "That’s me" in phone.get(f"/j/{table.snapshot.table.code}").text
    assert "Mara used to have a seat" in words(join(table, "mara").text)
    assert ring(table) == ["Tom", "Priya"]
    mara = Asker(table, "Mara")
    assert "Mara ’s old seat" in table.reads("Sam")
    mara.answer("Sam")
    assert mara.seat == 2
    assert phone.get(table.base("Sam")).status_code == 403


def test_a_seat_comes_back_without_its_old_link_and_so_without_a_device(table):
    link = f"/s/{table.snapshot.table.keys[2]}"
    table.tap("Sam", "table.remove_seat", seat=2)
    table.tap("Sam", "table.restore_seat", seat=2)
    assert Client().get(link).status_code == 404
    assert "no device" in table.refused("Sam", "table.hand_over", seat=2)


def test_a_namesake_does_not_block_bringing_a_seat_back(table):
    table.tap("Sam", "table.remove_seat", seat=2)
    table.tap("Tom", "table.rename_seat", seat=3, name="mara")
    table.tap("Sam", "table.restore_seat", seat=2)
    assert ring(table) == ["mara", "Priya", "Mara 2"]


def come_and_go(table, times):
    for n in range(times):
        Script.tap(table, f"Guest {n}", "table.remove_seat", seat=table.join(f"Guest {n}"))


def test_coming_and_going_two_hundred_times_shuts_nobody_out(table):
    table.tap("Sam", "table.remove_seat", seat=2)
    come_and_go(table, 200)
    join(table, "Lou")
    assert "Lou" in ring(table)
    page = table.page("Sam")
    assert page.count("table.restore_seat") < 12
    assert re.search(r'<option value="2" ?>\W*Mara', page)


def test_strangers_alone_cannot_use_up_a_tables_seats(table, monkeypatch):
    monkeypatch.setattr(limits, "SEATS_UNASKED", 6)
    come_and_go(table, 2)
    lou = Asker(table, "Lou")
    assert lou.seat is None
    lou.answer("Sam")
    assert lou.seat == table.seat("Lou")


@pytest.mark.parametrize(
    "op", ["remove_seat", "hand_over", "start_game", "replace_code", "replace_screen_link"]
)
def test_what_destroys_or_gives_away_asks_first(story, op):
    story.tap("Sam", "ez.end")
    buttons = re.findall(rf'<button[^>]*"table\.{op}"[^>]*>', story.page("Sam"))
    assert buttons
    assert all("data-confirm" in each for each in buttons)


@pytest.mark.parametrize(("op", "args"), [("table.rename", {}), ("table.rename_seat", {"seat": 2})])
def test_a_stale_rename_form_does_not_put_the_old_name_back(table, op, args):
    table.tap("Sam", op, name="Newer", **args)
    campaign = table.snapshot.table
    stale = {"id": "stale", "op": op, "args": args | {"name": "Older"}, "untouched": ["name"]}
    assert gate.submit(taps.read(campaign.id, campaign.keys[1], stale)).table == campaign


@pytest.mark.parametrize(
    ("name", "letter"),
    [
        ("Bob 🐺", "B"),
        ("Vex'ahlia", "V"),
        ("Salt & Iron / #2?", "S"),
        ("ليلى", "ل"),
        ("👩‍🚀", "👩‍🚀"),
        ("<script>alert(1)</script>", "S"),
    ],
)
def test_names_stay_text_in_pages_and_initials(story, name, letter):
    story.join(name)
    page = story.page("Sam")
    assert f"{name} joined the table." in words(page)
    assert "<script>alert" not in page
    assert initial(name) == letter


def test_a_right_to_left_name_is_isolated_from_the_numbers_beside_it(story):
    number = story.tap("Sam", "ez.open", actor=story.join("ليلى"), specialty=True)
    story.tap("Sam", "ez.roll", challenge=number, faces=[5])
    assert "\u2068ليلى\u2069: 5 − 1" in story.page("Mara")
