"""Reading and storing a seat's own adventures, for actions. A move uses `Collection.save`."""

from games.engine.refusal import Refusal
from games.stories.rules.collection import COLLECTIONS, Collection, OutlineRef, new_key
from games.stories.rules.outline import Outline
from games.table.commit import keepsake_store
from games.table.commit.action import ActionContext
from games.table.commit.snapshot import Part, Snapshot

GONE = "That adventure is not on your shelf. It may have been deleted."


def collection_of(snapshot: Snapshot) -> Collection[Outline]:
    if snapshot.table.kind not in COLLECTIONS:
        raise Refusal("This game has no adventures.")
    return COLLECTIONS[snapshot.table.kind]


def save(context: ActionContext, outline: Outline, key: str = "") -> OutlineRef:
    """Keep it as the sender's own: a new one, or in place of the one with this key."""
    snapshot = context.snapshot
    key = key or new_key(snapshot.table.slug, context.number)
    kept = collection_of(snapshot).keepsake(outline, key, snapshot.keepsakes, context.sender)
    keepsake_store.keep(context.table_id, context.number, [kept])
    context.stale |= Part.KEEPSAKES
    return OutlineRef(key=key, own=True)
