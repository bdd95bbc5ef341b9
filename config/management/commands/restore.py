from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.data import backups, data_folder
from config.management.base import TablesideCommand
from games.engine.refusal import Refusal
from games.table.archive import backup_folder


class Command(TablesideCommand):
    help = "Replace every table with a backup, or list the backups. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        which = "a backup's path, or its name in the list"
        parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=which)

    def handle(self, *, file: Path | None, **options: Any) -> None:
        if file is None:
            self._list()
            return
        backup = file if file.exists() else backup_folder.folder() / file
        try:
            with data_folder.lock():
                kept = backups.restore(backup)
        except OSError as error:
            raise Refusal(str(error)) from None
        self.stdout.write(f"Restored {backup}.")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}")

    def _list(self) -> None:
        folder, found = backup_folder.folder(), backup_folder.listed()
        if not found:
            raise Refusal(f"There are no backups in {folder}")
        self.stdout.write(f"Backups in {folder}, oldest first, with times in UTC:")
        for path in found:
            self.stdout.write(path.name)
        self.stdout.write("To restore one, run: tableside restore NAME")
