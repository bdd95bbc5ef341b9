"""Decode an upload in a child process, whose memory and time can be capped.

A decoder that crashes then takes nothing with it, and no table waits for the GIL meanwhile.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from threading import Semaphore
from weakref import WeakValueDictionary

from django.conf import settings

from games import limits
from games.engine.refusal import Refusal
from games.pictures import child, decoding
from games.pictures.encoding import Encoded

TOO_MANY_BYTES = (
    f"That file is too large: the most is {limits.PICTURE_FILE_BYTES >> 20} MB. Add a smaller copy."
)
BUSY = "The server is busy with other pictures. Try again in a moment."
# glibc would reserve 64 MiB of the child's address space for each of a decoder's threads.
_ONE_ARENA = {"MALLOC_ARENA_MAX": "1"}
PIECE_BYTES = 256 * 1024
# Two at a time, and one for each table, so that no table keeps another's pictures waiting.
_CHILDREN = Semaphore(2)
_BY_TABLE: WeakValueDictionary[int, Semaphore] = WeakValueDictionary()


@contextmanager
def _turn(semaphore: Semaphore) -> Iterator[None]:
    if not semaphore.acquire(timeout=limits.PICTURE_SECONDS):
        raise Refusal(BUSY)
    try:
        yield
    finally:
        semaphore.release()


def converted(read: Callable[[int], bytes], table_id: int, *, portrait: bool = False) -> Encoded:
    """Given a file's `read`. Raises a `Refusal` that says what is wrong with the file."""
    with TemporaryFile() as file:
        while piece := read(PIECE_BYTES):
            file.write(piece)
            if file.tell() > limits.PICTURE_FILE_BYTES:
                raise Refusal(TOO_MANY_BYTES)
        file.flush()
        # A buffered file's own position may not be its descriptor's, which the child inherits.
        os.lseek(file.fileno(), 0, os.SEEK_SET)
        with _turn(_BY_TABLE.setdefault(table_id, Semaphore())), _turn(_CHILDREN):
            head, _, rest = _in_a_child(file.fileno(), portrait).partition(b"\n")
    width, height, split = map(int, head.split())
    return Encoded.of(rest[split:], rest[:split], width, height)


def _in_a_child(source: int, portrait: bool) -> bytes:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", child.__name__, "portrait" if portrait else "picture"],
            env=os.environ
            | {"PYTHONPATH": str(settings.BASE_DIR), "PYTHONIOENCODING": "utf-8"}
            | _ONE_ARENA,
            stdin=source,
            capture_output=True,
            timeout=limits.PICTURE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(decoding.TOO_MUCH_WORK) from None
    if done.returncode == 0:
        return done.stdout
    said = done.stderr.decode(errors="replace").strip()
    if done.returncode == child.REFUSED:
        raise Refusal(said.rpartition("\n")[2])
    if done.returncode == 1:
        raise RuntimeError(f"A picture could not be converted: {said}")
    # It crashed inside a decoder, or was killed for want of memory.
    raise Refusal(decoding.TOO_MUCH_WORK)
