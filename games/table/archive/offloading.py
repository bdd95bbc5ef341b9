"""Export or import a large table for a running server, in a child process.

On a thread, the work would hold the GIL against every table's taps, for seconds at a stretch
while a file is parsed.
"""

import os
import subprocess
import sys
from io import BytesIO
from typing import IO

from django.conf import settings
from django.db import OperationalError, connection

from games.engine.refusal import Refusal
from games.models import Table
from games.table.archive import exporting, importing
from games.table.archive.export_spec import PICTURE_ARCHIVES
from games.table.commit import damage
from games.table.commit.snapshot import Snapshot

# Anything smaller is done sooner than a process can start.
SMALL_BYTES = 512 * 1024
# The child's exit codes. It says why on its last line of standard error.
REFUSED, UNAVAILABLE, DAMAGED = 3, 4, 5


def picture_bytes(table_id: int) -> int:
    return sum(each.size(table_id) for each in PICTURE_ARCHIVES)


def export(snapshot: Snapshot, reader: int | None) -> bytes:
    table_id = snapshot.table.id
    size = Table.objects.values_list("size", flat=True).get(pk=table_id)
    if _is_for_a_child(size + picture_bytes(table_id)):
        return _in_a_child("export", str(table_id), str(reader or ""))
    exporting.export(snapshot, file := BytesIO(), reader)
    return file.getvalue()


def import_table(file: IO[bytes], size: int, tap_id: str) -> int:
    """Returns the table's id. A file that is not small has to be on disk."""
    if _is_for_a_child(size):
        # A buffered file's own position may not be its descriptor's, which the child inherits.
        os.lseek(file.fileno(), 0, os.SEEK_SET)
        return int(_in_a_child("import", tap_id, source=file))
    file.seek(0)
    return importing.import_table(file, tap_id).table.id


def _is_for_a_child(size: int) -> bool:
    # Another process could not take part in an open transaction.
    return size > SMALL_BYTES and not connection.in_atomic_block


def _in_a_child(*job: str, source: IO[bytes] | int = subprocess.DEVNULL) -> bytes:
    done = subprocess.run(
        [sys.executable, "-P", "-m", "games.table.archive.child", *job],
        env=os.environ | {"PYTHONPATH": str(settings.BASE_DIR), "PYTHONIOENCODING": "utf-8"},
        stdin=source,
        capture_output=True,
    )
    if done.returncode == 0:
        return done.stdout
    said = done.stderr.decode(errors="replace").strip()
    why = said.rpartition("\n")[2]
    if done.returncode == REFUSED:
        raise Refusal(why)
    if done.returncode == DAMAGED:
        damage.record()
        raise Refusal(damage.FOR_PLAYERS)
    if done.returncode == UNAVAILABLE:
        raise OperationalError(why)
    if not said or why.startswith("MemoryError"):
        raise Refusal("The work was stopped, perhaps for want of memory. Try it again.")
    raise RuntimeError(f"The {job[0]} failed: {said}")
