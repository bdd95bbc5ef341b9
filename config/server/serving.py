"""Everything that a running server does, from its banner to its last write."""

from collections.abc import Mapping

from django.conf import settings

from config.data import backups, data_folder
from config.server import banner, daphne_server, maintenance, running, spare_connections, watching
from games.table.live import threads


def serve(host: str, port: int, links: Mapping[str, str], *, browse: bool, note: str = "") -> None:
    """Serve until interrupted. `links` are paths to print, and a browser opens the first."""
    settings.LISTEN_ON = host
    backups.inspect()
    maintenance.start()

    def on_listening(port: int) -> None:
        running.announce(port)
        watching.start(port)
        banner.show(port, links, open_browser=browse, note=note)

    daphne_server.run(host, port, on_listening)
    threads.finish()
    spare_connections.close_all()
    # A backup that is being made would keep part of the log in use.
    with data_folder.lock():
        backups.merge_log()
