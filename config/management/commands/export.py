"""Write a whole table to one file."""

import argparse
import sys
from pathlib import Path

from config.data import startup
from games import limits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", metavar="CODE", help="the table's join code")
    parser.add_argument("file", metavar="FILE", type=Path, help="the .json file to write")


def run(options: argparse.Namespace) -> None:
    startup.open_database()
    from games.models import Table
    from games.table.archive.exporting import export
    from games.table.commit import loading

    table = Table.objects.filter(code=options.code.strip().upper()).first()
    if table is None:
        sys.exit("No table has that code. The host page lists them; check --data-dir too.")
    # An earlier export under this name is replaced only by a whole one.
    partial = Path(f"{options.file}.partial")
    try:
        file = partial.open("wb")
        try:
            with file:
                export(loading.current(table.pk), file)
            partial.replace(options.file)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        sys.exit(f"{options.file} could not be written: {error.strerror}.")
    print(f"Exported table {table.code} to {options.file}. It holds everyone's secrets.")
    if options.file.stat().st_size > limits.UPLOAD_BYTES:
        print("It is too large to import. Move it with `tableside backup`.", file=sys.stderr)
