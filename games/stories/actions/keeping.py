"""Reading and storing a seat's own adventures, for actions. A move uses `Collection.save`."""

from collections.abc import Mapping

from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.stories.rules.collection import COLLECTIONS, Collection, OutlineRef, new_key
from games.stories.rules.outline import Outline
from games.table.commit import keepsake_store
from games.table.commit.action import ActionContext
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Part, Snapshot

GONE = "That adventure is not on your shelf. It may have been deleted."


def collection_of(snapshot: Snapshot) -> Collection[Outline]:
    if snapshot.table.kind not in COLLECTIONS:
        raise Refusal("This game has no adventures.")
    return COLLECTIONS[snapshot.table.kind]


def reader_of(viewer: Viewer) -> int:
    """Nobody has another seat's adventures by acting for it, and the shared screen has none."""
    if viewer.seat is None or viewer.seat != viewer.reader:
        raise Refusal("Adventures are secret. They show only on their author’s own screen.")
    return viewer.seat


def ready_made_for(snapshot: Snapshot, viewer: Viewer) -> Mapping[str, Outline]:
    """They are for whoever runs the game, which in a campaign is everyone in turn."""
    runs = viewer.is_gm or REGISTRY.campaign(snapshot.table.kind)
    return collection_of(snapshot).ready_made() if runs else {}


def opened(snapshot: Snapshot, viewer: Viewer, ref: OutlineRef) -> Outline:
    seat = reader_of(viewer)
    if ref.own:
        outline = collection_of(snapshot).find(ref, snapshot.keepsakes, seat)
    else:
        outline = ready_made_for(snapshot, viewer).get(ref.key)
    if outline is None:
        raise Refusal(GONE)
    return outline


def save(context: ActionContext, outline: Outline, key: str = "") -> OutlineRef:
    """Keep it as the sender's own: a new one, or in place of the one with this key."""
    snapshot = context.snapshot
    key = key or new_key(snapshot.table.slug, context.number)
    kept = collection_of(snapshot).keepsake(outline, key, snapshot.keepsakes, context.sender)
    keepsake_store.keep(context.table_id, context.number, [kept])
    context.stale |= Part.KEEPSAKES
    return OutlineRef(key=key, own=True)
