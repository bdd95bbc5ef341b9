"""What earlier releases stored must open, and play on."""

import gzip
import json

import pytest

from games.archive import versions
from tests.data.shapes import FIXTURES, SHAPES, shapes
from tests.data.tables import GAMES, imported, plays_on
from tests.support.server import Server

VERSIONS = [FIXTURES / f"version-{number}" for number in range(1, versions.current() + 1)]
PLAY_EVERY_TABLE = """
from config import startup
startup.open_database()
from games.gate import loading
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


@pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)
def test_a_saved_database_opens_and_plays_on(folder, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/secret.key").write_text("for tests only")
    saved = gzip.decompress((folder / "tableside.sqlite3.gz").read_bytes())
    (tmp_path / "data/tableside.sqlite3").write_bytes(saved)
    laptop = Server(tmp_path, {"TABLESIDE_ALLOWED_HOSTS": "testserver"})
    played = set(laptop.run_python(PLAY_EVERY_TABLE).splitlines())
    assert played == {"ez True", "zero True", "guild True"}
