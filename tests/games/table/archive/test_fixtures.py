"""What earlier releases stored must open, and play on."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from games.engine.seating import party_of
from games.models import Game
from games.table.archive import versions
from tests.data.shapes import FIXTURES, SHAPES, shapes
from tests.data.tables import GAMES, imported, names, plays_on
from tests.support.server import Server
from tests.support.sitting import SCREEN

VERSIONS = [FIXTURES / f"version-{number}" for number in range(1, versions.current() + 1)]
PLAY_EVERY_TABLE = """
from config.data import startup
startup.open_database()
from games.table.commit import loading
from games.models import Table
from tests.data.tables import plays_on, sitting
for table in Table.objects.all():
    print(table.kind, plays_on(sitting(loading.current(table.pk))) >= 3)
"""


def test_no_stored_shape_has_changed():
    saved, now = json.loads(SHAPES.read_text()), shapes()
    changed = sorted(name for name in saved.keys() | now.keys() if saved.get(name) != now.get(name))
    assert not changed, "See 'Changing what is stored' in docs/data.md."


def test_this_version_has_an_export_of_every_game():
    assert {path.name for path in VERSIONS[-1].glob("*.json.gz")} == {f"{g}.json.gz" for g in GAMES}


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("*/*.json.gz")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_a_saved_export_imports_and_plays_on(db, path):
    assert plays_on(imported(gzip.decompress(path.read_bytes()))) >= 3


def laptop_with(folder, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/secret.key").write_text("a key for tests only")
    saved = gzip.decompress((folder / "tableside.sqlite3.gz").read_bytes())
    (tmp_path / "data/tableside.sqlite3").write_bytes(saved)
    return Server(tmp_path, {"TABLESIDE_ALLOWED_HOSTS": "testserver"})


@pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)
def test_a_saved_database_opens_and_plays_on(folder, tmp_path):
    played = set(laptop_with(folder, tmp_path).run_python(PLAY_EVERY_TABLE).splitlines())
    assert played >= {"ez True", "zero True", "guild True"}
    assert all(line.endswith(" True") for line in played)


RESEATED = FIXTURES / "version-1/reseated"
READ_EVERY_RECAP = """
from config.data import startup
startup.open_database()
from games.table.commit import loading
from games.models import Table
from tests.data.tables import sitting
from tests.games.table.archive.test_fixtures import check_the_story_is_as_it_ended
for table in Table.objects.all():
    check_the_story_is_as_it_ended(sitting(loading.current(table.pk)))
    print(table.kind)
"""


def check_the_story_is_as_it_ended(table):
    """Since then Nell and Otto have come, Tom has gone, and Mara has taken Sam's chair."""
    party = party_of(Game.objects.get(table=table.snapshot.table.id, kind="ez").party)
    assert party.name(party.chair) == "Sam"
    assert {each.name for each in party.players} == {"Mara", "Tom", "Priya", "Lou", "Gus"}
    for name in (*names(table), SCREEN):
        assert "The Gilded Griffin" in table.reads(name)
        recap = table.reads(name, "recap/1/")
        assert "I owe them my life" in recap
        assert "Fingers Malone, played by Tom" in recap
        assert "Nell" not in recap
        assert "Otto" not in recap


@pytest.mark.parametrize("story", ["ended", "put-away"])
def test_an_export_whose_seats_changed_after_its_story_imports(db, story):
    saved = gzip.decompress((RESEATED / f"{story}.json.gz").read_bytes())
    check_the_story_is_as_it_ended(imported(saved))


def test_a_database_whose_seats_changed_after_a_story_opens(tmp_path):
    assert laptop_with(RESEATED, tmp_path).run_python(READ_EVERY_RECAP).split() == ["ez", "zero"]


def test_format_1_tables_that_were_archived_or_deleted_stay_so(tmp_path):
    laptop = laptop_with(VERSIONS[0], tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/tableside.sqlite3")) as database, database:
        for kind, op in (("ez", "table.archive"), ("zero", "table.delete")):
            database.execute("UPDATE games_table SET deleted = '2026-05-01' WHERE kind = ?", [kind])
            last = "SELECT id, revision FROM games_table WHERE kind = ?"
            database.execute(
                f"UPDATE games_entry SET op = ? WHERE (table_id, number) IN ({last})", [op, kind]
            )
    laptop.run("migrate")
    assert len(list((tmp_path / "data/backups").iterdir())) == 1
    listing = "for t in Table.objects.all(): print(t.kind, t.status, str(t.status_since)[:10])"
    assert set(laptop.run("shell", "-v0", "-c", listing).stdout.splitlines()) == {
        "ez archived 2026-05-01",
        "zero deleted 2026-05-01",
        "guild open None",
    }
