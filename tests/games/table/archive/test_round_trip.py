import json
import re

import pytest
from django.apps import apps

from games.models import Claim, Entry, Table
from games.table.archive.sections import sections
from games.table.archive.validating import column_type
from tests.data.tables import GAMES, cell, exported, imported, mid_play, names, plays_on

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_a_table_arrives_whole_under_new_links_and_plays_on(game):
    old = mid_play(game)
    data = exported(old)
    new = imported(data)
    before, after = old.snapshot, new.snapshot
    assert names(new) == names(old)
    assert after.journal[1:] == before.journal[: len(after.journal) - 1]

    again = json.loads(exported(new))
    again["sections"]["games.entry"]["rows"].pop()
    row, at = cell(again, "games.table", "revision")
    row[at] -= 1
    assert again["sections"] == json.loads(data)["sections"]

    def links(table):
        return {table.slug, table.code, table.screen_key, *table.keys.values()}

    assert not links(before.table) & links(after.table)
    assert not [secret for secret in links(before.table) if secret.encode() in data]
    assert old.snapshot == before
    assert plays_on(new) >= 3

    for section in sections():
        for row in section.rows(before.table.id).values(*section.columns):
            plain = {name: row[name] for name in row if name not in section.documents}
            hidden = [n for n, v in plain.items() if isinstance(v, str) and v.startswith('{"')]
            assert not hidden, f"{section.name} holds JSON that its ExportSpec gives no shape for"


def test_every_model_and_column_is_exported_but_for_these(table):
    in_file = json.loads(exported(table))["sections"]
    missing = {
        f"{model._meta.label_lower}.{field.name}" if section else model._meta.label_lower
        for model in apps.get_models()
        for section in [in_file.get(model._meta.db_table.replace("_", ".", 1))]
        for field in model._meta.concrete_fields
        if not field.primary_key and field.name not in (section or {}).get("columns", ())
    }
    sign_in = {"claim", "seat.key", "table.slug", "table.code", "table.screen_key"}
    this_server = {"table.address", "table.size", "table.status", "table.status_since", "idletap"}
    this_server |= {"keepsakeowner", "ownedkeepsake", "keepsakeownerseat"}
    # Pictures are in the file, but in no section.
    this_server |= {"picture"}
    assert missing == {f"games.{name}" for name in sign_in | this_server}


def test_every_column_has_a_type_to_check_it_by():
    assert all(column_type(each, column) for each in sections() for column in each.columns)


def test_undo_reaches_back_across_an_import(story):
    opened = story.tap("Sam", "ez.open", actor=story.seat("Mara"), goal="Jump")
    new = imported(exported(story))
    new.tap("Sam", "table.undo", entry=opened)
    assert new.state.challenge is None


def test_a_file_that_was_only_reformatted_still_imports_and_twice_makes_two_tables(table):
    data = json.dumps(json.loads(exported(table)), indent=2).encode()
    assert imported(data).snapshot.table.code != imported(data).snapshot.table.code
    assert Table.objects.count() == 3


def test_people_reclaim_their_seats_by_name(table, client):
    new = imported(exported(table))
    asked = client.post(f"/j/{new.snapshot.table.code}", {"name": "mara", "claim": "1"})
    assert Claim.objects.get().key.encode() not in exported(new)
    new.tap("Sam", "table.answer_claim", claim=Claim.objects.get().number, allow=True)
    assert re.search(r"<b>Mara</b>", client.get(asked["Location"], follow=True).text)


def test_the_queries_do_not_grow_with_the_journal(table, django_assert_max_num_queries):
    table_id, start = table.snapshot.table.id, table.snapshot.revision + 1
    Entry.objects.bulk_create(
        Entry(table_id=table_id, number=n, tap=n, shown=True, tone="plain", text="Hm")
        for n in range(start, 3001)
    )
    Table.objects.filter(pk=table_id).update(revision=3000)
    with django_assert_max_num_queries(200):
        assert imported(exported(table)).snapshot.revision == 3001
