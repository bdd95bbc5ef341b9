from datetime import timedelta
from io import BytesIO

import pytest
from django.db.models import F

from config.server import maintenance
from games.models import Entry, Table
from games.table.archive import erasing
from games.table.archive.lineage import Standing, other_copies
from games.table.views import identity
from tests.data.tables import exported, imported
from tests.support.sitting import SCREEN, words


def slug(table):
    return table.snapshot.table.slug


def keep(host, table, act):
    return words(host.post(f"/host/{slug(table)}/keep/", {"act": act}, follow=True).text)


def standing(table):
    return [copy.standing for copy in other_copies(Table.objects.get(slug=slug(table)))]


def test_the_host_exports_and_imports_and_is_offered_the_gms_seat(host, table):
    table.tap("Sam", "table.rename", name="Salt & Iron / #2?")
    download = host.get(f"/host/{slug(table)}/export/")
    assert 'filename="salt-iron-2-' in download["Content-Disposition"]
    page = host.post("/host/import/", {"file": BytesIO(download.content)}, follow=True).text
    new = Table.objects.latest("pk")
    assert "Open as Sam, the GM" in page
    host.post(f"/host/{new.slug}/seat/", {"seat": new.chair}, follow=True)
    assert host.cookies[identity.SEAT_COOKIE + new.slug].value == new.seats.get(name="Sam").key
    assert "Both copies are at the same point. Archive one" in words(page)


def test_the_import_form_says_what_is_wrong(host, table):
    cut = host.post("/host/import/", {"file": BytesIO(exported(table)[:-90])})
    assert (cut.status_code, "Nothing was imported. That file is cut off" in cut.text) == (
        400,
        True,
    )
    assert "Choose the file" in host.post("/host/import/").text


def test_only_the_host_has_the_whole_file_and_only_a_seat_has_a_copy(table):
    gm, own = table.client("Sam"), f"/host/{slug(table)}/"
    answers = [gm.get(own), gm.get(own + "export/"), gm.post(own + "keep/", {"act": "delete"})]
    answers += [gm.post("/host/import/"), table.get(SCREEN, "data/copy.json")]
    assert {each.status_code for each in answers} == {403}


def test_copies_are_compared_by_their_play(table):
    behind = exported(table)
    new = imported(behind)
    new.tap("Sam", "table.replace_screen_link")
    assert standing(new) == [Standing.LEVEL]
    new.tap("Mara", "tools.send", text="Here")
    assert (standing(new), standing(table)) == ([Standing.AHEAD], [Standing.BEHIND])
    table.tap("Mara", "tools.send", text="Here")
    assert standing(new) == standing(table) == [Standing.DIVERGED]


def test_a_members_copy_is_level_even_after_a_secret_that_it_lacks(table):
    table.tap("Sam", "tools.note", text="The butler")
    assert standing(imported(exported(table, "Mara"))) == [Standing.LEVEL]


def test_archiving_the_other_copy_closes_it(host, table):
    new = imported(exported(table))
    assert "kept until you delete it" in keep(host, table, "archive")
    assert (standing(new), table.get("Mara").status_code) == ([], 403)
    assert table.snapshot.table.code in host.get("/host/?away").text
    assert table.snapshot.table.code not in host.get("/host/").text


def age(days):
    Table.objects.update(status_since=F("status_since") - timedelta(days=days))
    erasing.purge()


def test_a_deleted_table_can_be_brought_back_for_30_days(host, table):
    assert "can be brought back until" in keep(host, table, "delete")
    assert "no longer have a seat" in table.refused("Mara", "tools.send", text="Hello?")
    age(29.9)
    keep(host, table, "bring back")
    assert "brought the table back" in table.reads("Mara")


def test_then_it_is_erased_but_an_archived_one_never_is(host, table, monkeypatch):
    monkeypatch.setattr(maintenance.backups, "take_daily", lambda: None)
    archived, playing = imported(exported(table)), imported(exported(table))
    keep(host, archived, "archive")
    keep(host, table, "delete")
    Table.objects.update(status_since=F("status_since") - timedelta(days=30.1))
    maintenance.run_once()
    left = set(Entry.objects.values_list("table__slug", flat=True))
    assert (
        left == set(Table.objects.values_list("slug", flat=True)) == {slug(archived), slug(playing)}
    )


@pytest.mark.parametrize("act", ["archive", "delete"])
def test_closing_a_table_asks_first(host, table, act):
    assert f'value="{act}" data-confirm=' in host.get(f"/host/{slug(table)}/").text
