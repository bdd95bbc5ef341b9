from typing import Any

from django.core.management import CommandParser

from config.data import startup
from config.management.base import TablesideCommand, add_port


class Command(TablesideCommand):
    help = "Start Tableside (the default command)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
        add_port(parser)
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, **options: Any) -> None:
        startup.open_database()
        self.serve({}, **options)

    def serve(self, links: dict[str, str], **options: Any) -> None:
        # Importing the server installs Twisted's reactor, which only serving should do.
        from config.server import serving

        serving.serve(options["host"], options["port"], links, browse=not options["no_browser"])
