"""What a table has been shown, in this game and in earlier ones."""

from typing import cast

from games.models import TableKeepsake
from games.pictures.rules.gallery import FILED, Exposure, Filed, Shown, WithGallery
from games.table.commit.snapshot import Snapshot


def gallery_of(snapshot: Snapshot) -> WithGallery:
    return cast(WithGallery, snapshot.tools.state)


def shown_between(snapshot: Snapshot, after: int, through: int | None) -> dict[int, Shown]:
    """By the entry that first showed each, in order."""
    table, last = snapshot.table.id, through or snapshot.revision
    # Each is numbered for the entry that filed it, which came after all that it holds.
    filed = TableKeepsake.objects.filter(table=table, kind=FILED, number__gt=after)
    found = dict(gallery_of(snapshot).shown)
    for number, json in filed.order_by("number").values_list("number", "json").iterator():
        found |= Filed.model_validate_json(json).shown
        if number >= last:
            break
    return {at: found[at] for at in sorted(found) if after < at <= last}


def exposure_for(snapshot: Snapshot, number: int, reader: int | None) -> Exposure | None:
    """What an entry showed or handed over, if this reader may see it."""
    gallery = gallery_of(snapshot)
    if handout := gallery.handouts.get(number):
        return handout if handout.seen_by(reader) else None
    if number in gallery.shown or not 0 < number <= snapshot.revision:
        return gallery.shown.get(number)
    return shown_between(snapshot, number - 1, number).get(number)
