"""Make a new table from an exported file."""

import argparse
import json
import sys
from pathlib import Path

from config.data import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file that Tableside exported")
    parser.add_argument("--json", action="store_true", help="print its code and links as JSON")


def run(options: argparse.Namespace) -> None:
    startup.open_database()
    from games.engine.refusal import Refusal
    from games.models import Table
    from games.table.archive import importing, lineage
    from games.table.commit import gate
    from games.table.screens.links import every_link

    try:
        with options.file.open("rb") as file:
            snapshot = importing.import_table(file)
    except OSError as error:
        sys.exit(f"{options.file} could not be read: {error.strerror}.")
    except gate.UNAVAILABLE as error:
        sys.exit(f"Nothing was imported. The database could not store it: {error}.")
    except Refusal as refusal:
        sys.exit(f"Nothing was imported. {refusal}")
    links, arrival = every_link(snapshot), snapshot.journal[0]
    if options.json:
        print(json.dumps(links))
    else:
        print(f"Imported. The new join code is {links['code']}.")
        print(f"The GM's private link is the server's address, then {links['gm']}")
        print("Everyone else joins under their old name, and the GM lets them in.")
    for note in arrival.notes:
        print(note, file=sys.stderr)
    for other, standing in lineage.other_copies(Table.objects.get(pk=snapshot.table.id)):
        print(f"Another copy of it is here, as {other.code}. {standing.value}", file=sys.stderr)
        print(
            f"To archive either, open the host page at /host/{snapshot.table.slug}/",
            file=sys.stderr,
        )
