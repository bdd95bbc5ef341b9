"""Make a sample table, through the real commands, and serve it."""

import argparse
import json

from config import registry
from config.management.commands import serve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=registry.demos())
    parser.add_argument("--json", action="store_true", help="only make it, and print its links")
    serve.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    serve.prepare(options)
    from games.table.screens.links import every_link

    links = every_link(registry.make_demo(options.game).snapshot)
    if options.json:
        print(json.dumps(links))
        return
    players = {f"Player {n}": path for n, path in enumerate(links["players"], 1)}
    serve.serve(
        options,
        {"GM": links["gm"], "Shared screen": links["screen"], "Join": links["join"], **players},
    )
