from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.data import backups, data_folder
from config.management.base import TablesideCommand
from games.engine.refusal import Refusal


class Command(TablesideCommand):
    help = "Back up every table now. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        usual = "default: in the data folder's backups"
        parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=usual)

    def handle(self, *, file: Path | None, **options: Any) -> None:
        with data_folder.lock():
            if file is None:
                file = backups.take(backups.MANUAL)
            elif file.exists():
                raise Refusal(f"{file} already exists. Give the backup a new file name.")
            else:
                backups.back_up_to(file)
        self.stdout.write(str(file))
