"""The child process that `converting` starts. A file comes by standard input."""

import os
import sys
from contextlib import suppress

from games import limits
from games.engine.refusal import Refusal

# It says why on its last line of standard error.
REFUSED = 3


def _stand_back() -> None:
    """Take a capped share of memory, and the processor only when no table wants it."""
    if sys.platform != "win32":
        import resource

        os.nice(5)
        # macOS does not enforce this, and may refuse it. The limit on pixels still holds there.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limits.PICTURE_MEMORY_BYTES,) * 2)


def main(kind: str) -> None:
    """Writes a line of the width, the height and the thumbnail's length; then the two JPEGs."""
    _stand_back()
    from games.pictures import decoding

    try:
        made = decoding.picture(sys.stdin.buffer, portrait=kind == "portrait")
    except Refusal as refusal:
        print(f"\n{refusal}", file=sys.stderr)
        sys.exit(REFUSED)
    head = b"%d %d %d\n" % (made.width, made.height, len(made.thumbnail))
    sys.stdout.buffer.write(head + made.thumbnail + made.data)


if __name__ == "__main__":
    main(*sys.argv[1:])
