"""Count a table's public dice, reading each entry only once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Q

from games.models import Entry
from games.table.actions.undo import Undo
from games.table.commit.snapshot import Snapshot

TABLES_REMEMBERED = 256

# An entry's dice, whether they were entered by hand, and whether it was undone.
Throw = tuple[Sequence[Sequence[Any]], bool, bool]
_THROW = ("faces", "by_hand", "undone")


class Tally(NamedTuple):
    # By sides and face.
    faces: Counter[tuple[int, int]]
    rolls: int = 0
    by_hand: int = 0
    undone: int = 0

    def plus(self, throws: Iterable[Throw]) -> "Tally":
        faces, rolls, by_hand, undone = self.faces.copy(), *self[1:]
        for shown, entered, taken_back in throws:
            if rolled := [(sides, value) for sides, value, _, fresh in shown if fresh]:
                for face in rolled:
                    faces[face] += 1
                rolls, by_hand, undone = rolls + 1, by_hand + entered, undone + taken_back
        return Tally(faces, rolls, by_hand, undone)


class _RunningTally:
    """The tally up to an entry. The pair is replaced whole, because two threads read it."""

    so_far = 0, Tally(Counter())


@lru_cache(TABLES_REMEMBERED)
def _count_for(slug: str) -> _RunningTally:
    return _RunningTally()


def tally(snapshot: Snapshot) -> Tally:
    """Add new entries to the cached tally. Old ones are read again only after an undo."""
    count = _count_for(snapshot.table.slug)
    through, counted = count.so_far
    if snapshot.revision > through:
        entries = Entry.objects.filter(table=snapshot.table.id, number__lte=snapshot.revision)
        rolls, since = entries.seen_by(None).exclude(faces=[]), Q(number__gt=through)
        counted = counted.plus(rolls.filter(since).values_list(*_THROW).iterator())
        if through and entries.filter(since, op=Undo.op).exists():
            taken_back = Tally(Counter()).plus(rolls.filter(undone=True).values_list(*_THROW))
            counted = counted._replace(undone=taken_back.undone)
        count.so_far = snapshot.revision, counted
    return counted
