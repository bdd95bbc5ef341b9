"""Replace every table with a backup, or list the backups. Stop the server first."""

import argparse
import sys
from pathlib import Path

import django

from config.data import backups, data_folder
from games.engine.refusal import Refusal
from games.table.archive import backup_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?",
        help="a backup's path, or its name in the list",
    )


def run(options: argparse.Namespace) -> None:
    django.setup()
    if options.file is None:
        _list()
        return
    backup = options.file if options.file.exists() else backup_folder.folder() / options.file
    try:
        with data_folder.lock():
            kept = backups.restore(backup)
    except (Refusal, OSError) as error:
        sys.exit(str(error))
    print(f"Restored {backup}.")
    if kept:
        print(f"The database that it replaced is kept as {kept}")


def _list() -> None:
    found = backup_folder.listed()
    if not found:
        sys.exit(f"There are no backups in {backup_folder.folder()}")
    print(f"Backups in {backup_folder.folder()}, oldest first, with times in UTC:")
    print(*(path.name for path in found), sep="\n")
    print("To restore one, run: tableside restore NAME")
