import sys

from django.core.management.commands import migrate

from config.data import data_folder, startup
from games.engine.refusal import Refusal


class Command(migrate.Command):
    """Django's own, after the same checks and backup as the upgrade that starting does."""

    def run_from_argv(self, argv: list[str]) -> None:
        with data_folder.lock():
            try:
                startup.prepare_upgrade()
            except Refusal as refusal:
                sys.exit(str(refusal))
            super().run_from_argv(argv)
