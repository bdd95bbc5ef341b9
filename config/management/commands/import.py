import json
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.data import startup
from config.management.base import TablesideCommand
from games.engine.refusal import Refusal
from games.models import Table
from games.table.archive import importing, lineage
from games.table.commit import gate
from games.table.commit.snapshot import Snapshot
from games.table.screens.links import every_link


class Command(TablesideCommand):
    help = "Make a new table from an exported file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="a file that Tableside exported"
        )
        parser.add_argument("--json", action="store_true", help="print its code and links as JSON")

    def handle(self, *, file: Path, **options: Any) -> None:
        startup.open_database()
        snapshot = _import(file)
        links, table = every_link(snapshot), snapshot.table
        if options["json"]:
            self.stdout.write(json.dumps(links))
        else:
            self.stdout.write(
                f"Imported. The new join code is {links['code']}.\n"
                f"The GM's private link is the server's address, then {links['gm']}\n"
                "Everyone else joins under their old name, and the GM lets them in."
            )
        for note in snapshot.journal[0].notes:
            self.stderr.write(note)
        for other, standing in lineage.other_copies(Table.objects.get(pk=table.id)):
            self.stderr.write(f"Another copy of it is here, as {other.code}. {standing.value}")
            self.stderr.write(f"To archive either, open the host page at /host/{table.slug}/")


def _import(path: Path) -> Snapshot:
    try:
        with path.open("rb") as file:
            return importing.import_table(file)
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.") from None
    except gate.UNAVAILABLE as error:
        raise Refusal(f"Nothing was imported. The database could not store it: {error}.") from None
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported. {refusal}") from None
