"""`python -m tests.data.remake`: save the shapes, and this version's database and exports."""

import gzip
import json
import os

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

import django


def remake():
    django.setup()
    from config.data import backups, startup

    startup.open_database()
    from games.table.archive import versions
    from tests.data.shapes import FIXTURES, SHAPES, shapes
    from tests.data.tables import GAMES, exported, mid_play

    folder = FIXTURES / f"version-{versions.current()}"
    folder.mkdir(parents=True, exist_ok=True)
    for game in GAMES:
        (folder / f"{game}.json.gz").write_bytes(gzip.compress(exported(mid_play(game))))
    saved = backups.take(backups.MANUAL).read_bytes()
    (folder / "tableside.sqlite3.gz").write_bytes(gzip.compress(saved))
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in sorted(shapes().items())]
    SHAPES.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")
    print(f"Remade {folder} and {SHAPES.name}")


if __name__ == "__main__":
    remake()
