"""A table's size, and imports that are stored a little at a time."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F

from games import limits
from games.engine.refusal import Refusal
from games.models import Entry, Table, sizes
from games.table.archive import erasing, offloading, pacing, render_check
from games.table.commit import disk
from tests.config.data.test_backups import sql
from tests.data.tables import exported, imported, mid_play
from tests.games.table.archive.test_bad_files import refusal, row_counts
from tests.support.host import Host
from tests.support.phone import Phone, sign_in


def size(table):
    return Table.objects.get(pk=table.snapshot.table.id).size


def test_an_import_counts_what_the_gate_counted(db):
    old = mid_play("ez")
    assert size(imported(exported(old))) == pytest.approx(size(old), rel=0.15)


def test_an_upgrade_measures_the_tables_that_there_are(table):
    table.tap("Sam", "tools.note", text="é" * 4000)
    Table.objects.update(size=0)
    import_module("games.migrations.0003_version_2_data").measure_tables(apps, None)
    assert size(table) == sizes.measure(table.snapshot.table.id) > 8000


def test_a_full_table_is_pointed_out_and_can_be_moved_and_deleted(host, table, monkeypatch):
    allowed = limits.UPLOAD_BYTES / limits.TABLE_BYTES
    monkeypatch.setattr(limits, "TABLE_BYTES", 100_000)
    with pytest.raises(Refusal):  # noqa: PT012
        # Quotation marks are twice as long in a file.
        for number in range(1000):
            table.tap("Sam", "tools.send", text=f"{number}" + '"' * 290)
            table.tap("Sam", "tools.note", text=f"{number}" + '"' * 3000)
    assert "Nearly full" in host.get("/host/").text
    data = exported(table)
    assert len(data) / size(table) < allowed
    assert "imported from a file" in imported(data).reads("Mara")
    host.post(f"/host/{table.snapshot.table.slug}/keep/", {"act": "delete"})
    assert not table.snapshot.table.is_open


def test_nothing_is_stored_on_a_nearly_full_disk_until_there_is_room(host, table, monkeypatch):
    def leave(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
        disk._spare.cache_clear()

    data = exported(table)
    monkeypatch.setattr(disk, "connection", SimpleNamespace(vendor="sqlite"))
    try:
        leave(limits.FREE_DISK_BYTES - 1)
        assert table.refused("Mara", "tools.send", text="Hello?") == disk.NEARLY_FULL
        assert refusal(data) == disk.NEARLY_FULL
        assert all(disk.NEARLY_FULL in host.get(path).text for path in ("/host/", "/healthz"))
    finally:
        leave(2 * limits.FREE_DISK_BYTES)
    table.tap("Mara", "tools.send", text="Hello?")


def test_no_transaction_of_an_import_or_a_purge_is_long(db, monkeypatch):
    data, written = exported(mid_play("guild")), [0]

    def count(execute, statement, parameters, many, context):
        result = execute(statement, parameters, many, context)
        if statement.startswith("RELEASE") and len(connection.savepoint_ids) <= 1:
            written.append(0)
        elif statement.startswith(("INSERT", "DELETE")):
            written[-1] += context["cursor"].rowcount
        return result

    monkeypatch.setattr(pacing, "ROWS_AT_ONCE", 20)
    monkeypatch.setattr(erasing, "ROWS_AT_ONCE", 20)
    before = row_counts()
    with connection.execute_wrapper(count):
        erasing.erase(imported(data).snapshot.table.id, Table.objects.all())
    assert max(written) == 20
    assert row_counts() == before


def test_long_rows_are_stored_fewer_at_a_time():
    rows = [[n, "x" * (pacing.TEXT_AT_ONCE // 2)] for n in range(5)]
    assert [*pacing.batches(rows)] == [rows[:2], rows[2:4], rows[4:]]


def test_a_table_is_nowhere_to_be_seen_until_all_of_it_has_arrived(host, table, monkeypatch):
    def look(table_id):
        new = Table.objects.get(pk=table_id)
        assert new.code not in host.get("/host/").text + host.get("/host/?away").text
        assert new.code not in host.get(f"/host/{table.snapshot.table.slug}/").text
        assert host.get(f"/host/{new.slug}/").status_code == 404
        assert host.post(f"/host/{new.slug}/keep/", {"act": "bring back"}).status_code == 404
        assert host.get(f"/j/{new.code}").status_code == 404
        looked.append(new.code)

    looked = []
    monkeypatch.setattr(render_check, "draw_every_page", look)
    code = imported(exported(table)).snapshot.table.code
    assert looked == [code]
    assert code in host.get("/host/").text


def test_what_a_killed_import_leaves_is_purged_but_a_running_one_is_not(table, monkeypatch):
    data, before = exported(table), row_counts()
    with monkeypatch.context() as killed:
        killed.setattr(render_check, "draw_every_page", lambda _: 1 / 0)
        killed.setattr(erasing, "erase", lambda *_: None)
        with pytest.raises(ZeroDivisionError):
            imported(data)
    erasing.purge()
    assert Table.objects.count() == 2
    Table.objects.update(
        status_since=F("status_since") - erasing.ABANDONED_AFTER - timedelta(seconds=1)
    )
    erasing.purge()
    assert row_counts() == before


def test_an_import_that_a_purge_has_begun_to_erase_is_never_opened(table, monkeypatch):
    def condemn(table_id):
        Table.objects.filter(pk=table_id).update(status=Table.Status.ERASING)
        Entry.objects.filter(table=table_id, number=2).delete()

    monkeypatch.setattr(render_check, "draw_every_page", condemn)
    assert "given up" in refusal(exported(table))


def test_clicking_import_twice_makes_one_table_but_another_file_makes_another(host, table):
    def send(data):
        return host.post("/host/import/", {"file": BytesIO(data), "nonce": "n" * 32})["Location"]

    data = exported(table)
    assert send(data) == send(data) != send(exported(table, "Mara"))
    assert Table.objects.count() == 3


def test_two_processes_given_the_same_click_make_one_table(table):
    data = exported(table)
    first, second = (offloading.import_table(BytesIO(data), len(data), "click") for _ in "12")
    assert (first, Table.objects.count()) == (second, 2)


def test_a_server_moves_a_large_table_in_and_out_while_play_goes_on(laptop):
    laptop.run_python("from tests.bench.seeding import lengthen_journal; lengthen_journal(1, 4000)")
    with laptop, Phone(laptop, laptop.links.gm) as gm, ThreadPoolExecutor() as clicks:
        host, (base, cookie) = Host(laptop), sign_in(laptop, laptop.links.players[0])
        own = host.slowly("GET", f"{base}data/copy.json", headers={"Cookie": cookie}).content
        whole = host.slowly("GET", base.replace("/t/", "/host/") + "export/").content
        assert len(whole) > offloading.SMALL_BYTES
        assert [bool(json.loads(each)["copy_for"]) for each in (own, whole)] == [True, False]

        assert b"That file is cut off" in host.form("/host/import/", whole[:-99])().content
        send = host.form("/host/import/", whole)
        sent = [clicks.submit(send) for _ in "12"]
        assert gm.tap("table.rename", name="Meanwhile") is None
        (arrived,) = {each.result().headers["Location"] for each in sent}
        assert "It has arrived" in host.get(arrived).text
    counts = "SELECT count(*) FROM games_entry GROUP BY table_id"
    assert sql(laptop.database, counts) == [(4001,), (4001,)]
    assert "Traceback" not in laptop.log
