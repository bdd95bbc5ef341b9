"""Start Tableside (the default command)."""

import argparse
import gc
import os
from collections.abc import Mapping

from config.data import data_folder, startup


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
    add_port(parser)
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(options: argparse.Namespace) -> None:
    prepare(options)
    serve(options, {})


def prepare(options: argparse.Namespace) -> None:
    # Starting makes little garbage, and looking for it takes a tenth of the time.
    gc.disable()
    os.environ["TABLESIDE_HOST"] = options.host
    startup.open_database()


def serve(options: argparse.Namespace, links: Mapping[str, str]) -> None:
    """Serve until interrupted. `links` are paths to print; the browser opens the first."""
    from config.data import backups
    from config.server import banner, daphne_server, maintenance
    from games.table.live import threads

    startup.collect_static_files()
    backups.inspect()
    maintenance.start()
    daphne_server.run(
        options.host,
        options.port,
        lambda port: banner.show(port, links, open_browser=not options.no_browser),
    )
    threads.finish()
    # A backup that is being made would keep part of the log in use.
    with data_folder.lock():
        backups.merge_log()
