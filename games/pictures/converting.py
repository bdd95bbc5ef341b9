"""Decode an upload in a child process."""

from collections.abc import Callable
from tempfile import TemporaryFile

from games import children, limits
from games.engine.refusal import Refusal
from games.pictures import child
from games.pictures.encoding import Encoded

TOO_MANY_BYTES = (
    f"That file is too large: the most is {limits.PICTURE_FILE_BYTES >> 20} MB. Add a smaller copy."
)
PIECE_BYTES = 256 * 1024


def converted(read: Callable[[int], bytes], table_id: int, *, portrait: bool = False) -> Encoded:
    """Given a file's `read`. Raises a `Refusal` that says what is wrong with the file."""
    from games.pictures import decoding

    command = (child.__name__, "portrait" if portrait else "picture")
    with TemporaryFile() as file:
        while piece := read(PIECE_BYTES):
            file.write(piece)
            if file.tell() > limits.PICTURE_FILE_BYTES:
                raise Refusal(TOO_MANY_BYTES)
        made = children.output_of(
            command, file, table_id, limits.PICTURE_SECONDS, decoding.TOO_MUCH_WORK
        )
    head, _, rest = made.partition(b"\n")
    width, height, split = map(int, head.split())
    return Encoded.of(rest[split:], rest[:split], width, height)
