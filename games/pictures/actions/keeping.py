"""Store a picture for a table that has room for it."""

from games import limits
from games.engine.refusal import Refusal
from games.pictures import references, store
from games.pictures.encoding import Encoded
from games.table.commit import disk
from games.table.commit.action import ActionContext


def keep_bytes(context: ActionContext, picture: Encoded) -> None:
    """Some room is the chair's alone, so that players cannot leave the GM without any."""
    held = references.at_table(context.table_id)
    if picture.key not in held:
        disk.require_room(len(picture.data))
        is_chair = context.sender == context.party.chair
        most = limits.PICTURES_BYTES - (0 if is_chair else limits.PICTURES_BYTES_RESERVED)
        if store.size_of(held) + len(picture.data) > most:
            raise Refusal(
                f"This table has no room for more pictures: it takes {most >> 20} MiB of them"
                f"{'' if is_chair else ', and the rest is for the GM'}. Remove some first."
            )
    store.put(picture)
