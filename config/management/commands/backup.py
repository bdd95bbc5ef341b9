"""Back up every table now. The server may be running."""

import argparse
import sys
from pathlib import Path

import django

from config.data import backups, data_folder
from games.engine.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="default: in the data folder's backups"
    )


def _back_up(file: Path | None) -> Path:
    if file is None:
        return backups.take(backups.MANUAL)
    if file.exists():
        raise Refusal(f"{file} already exists. Give the backup a new file name.")
    backups.back_up_to(file)
    return file


def run(options: argparse.Namespace) -> None:
    django.setup()
    try:
        with data_folder.lock():
            print(_back_up(options.file))
    except Refusal as refusal:
        sys.exit(str(refusal))
