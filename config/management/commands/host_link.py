from typing import Any

from django.core.management import CommandParser

from config.management.base import TablesideCommand, add_port
from config.server import banner


class Command(TablesideCommand):
    help = "Print the private link to the host's page."

    def add_arguments(self, parser: CommandParser) -> None:
        add_port(parser)

    def handle(self, *, port: int, **options: Any) -> None:
        self.stdout.write(banner.host_link(port))
