"""What a running server does by itself: the daily backup, and erasing long-deleted tables."""

import logging
import threading
import time

from django.db import connection

from config import backups, datafolder
from games.actions import custody
from games.models import Table

log = logging.getLogger(__name__)

# Often enough that a laptop which is awake only for the evening still gets its backup.
EVERY_SECONDS = 600


def do_chores() -> None:
    # Backups of an empty database would only push out ones worth having.
    if connection.vendor == "sqlite" and Table.objects.exists():
        with datafolder.lock():
            backups.take_daily()
    custody.purge()


def _keep_doing_chores() -> None:
    while True:
        try:
            do_chores()
        except Exception as error:
            log.warning("A backup or a purge failed, and will be tried again: %s", error)
        # An open SQLite connection is how `restore` knows that a server is running.
        if connection.vendor != "sqlite":
            connection.close()
        time.sleep(EVERY_SECONDS)


def start() -> None:
    threading.Thread(target=_keep_doing_chores, name="chores", daemon=True).start()
