import json
from typing import Any

from django.core.management import CommandParser

from config import registry
from config.data import startup
from config.management.commands import serve
from games.table.screens.links import every_link


class Command(serve.Command):
    help = "Make a sample table, through the real commands, and serve it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=registry.demos())
        parser.add_argument("--json", action="store_true", help="only make it, and print its links")
        super().add_arguments(parser)

    def handle(self, **options: Any) -> None:
        startup.open_database()
        links = every_link(registry.make_demo(options["game"]).snapshot)
        if options["json"]:
            self.stdout.write(json.dumps(links))
            return
        named = {"GM": links["gm"], "Shared screen": links["screen"], "Join": links["join"]}
        named |= {f"Player {n}": path for n, path in enumerate(links["players"], 1)}
        self.serve(named, **options)
