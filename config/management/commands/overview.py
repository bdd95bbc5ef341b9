from typing import Any

from django.core.management import load_command_class

from config.management.base import TablesideCommand

FOR_USERS = ("serve", "demo", "host_link", "export", "import", "backup", "restore")


class Command(TablesideCommand):
    help = "List the commands that a host uses. It is what `tableside --help` shows."

    def handle(self, **options: Any) -> None:
        self.stdout.write("usage: tableside [COMMAND] [--help] [--data-dir FOLDER]\n\n")
        self.stdout.write("A table companion for role-playing games in one room.\n\n")
        for name in FOR_USERS:
            purpose = load_command_class("config", name).help
            self.stdout.write(f"  {name.replace('_', '-'):<10} {purpose}")
        self.stdout.write("\nFor Django's commands as well, run: tableside help")
