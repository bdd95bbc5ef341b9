"""What a running server does by itself: look for damage, back up daily, and purge."""

import logging
import threading
import time
from itertools import count

from django.db import connection

from config.data import backups, data_folder
from games.engine.refusal import Refusal
from games.models import Table
from games.table.actions import demos
from games.table.archive import erasing
from games.table.commit import damage

log = logging.getLogger(__name__)

# Often enough that a laptop which is awake only for the evening still gets its backup.
EVERY_SECONDS = 600


def run_once() -> None:
    if described := damage.described():
        raise Refusal(described)
    try:
        # Backups of an empty database would only push out ones worth having.
        if connection.vendor == "sqlite" and Table.objects.whole().exists():
            with data_folder.lock():
                backups.take_daily()
    finally:
        # Even if the disk had no room for a backup.
        if not damage.described():
            erasing.purge()
            demos.delete_idle()


def _run_forever() -> None:
    for rounds in count():
        try:
            # The server has just done so, as it started.
            if rounds:
                backups.inspect()
            run_once()
        except Exception as error:
            damage.noticed(error)
            log.warning("A backup or a purge failed, and will be tried again: %s", error)
        # An open SQLite connection is how `restore` knows that a server is running.
        if connection.vendor != "sqlite":
            connection.close()
        time.sleep(EVERY_SECONDS)


def start() -> None:
    threading.Thread(target=_run_forever, name="maintenance", daemon=True).start()
