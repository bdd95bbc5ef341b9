"""Count a table's public dice, reading each entry only once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from games.gate.snapshot import Snapshot
from games.models import Entry

TABLES_REMEMBERED = 256

# An entry's dice, whether they were entered by hand, and whether it was undone.
Throw = tuple[Sequence[Sequence[Any]], bool, bool]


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


class _Count:
    """The tally up to an entry. The pair is replaced whole, because two threads read it."""

    so_far = 0, Tally(Counter())


@lru_cache(TABLES_REMEMBERED)
def _count_for(slug: str) -> _Count:
    return _Count()


def tally(snapshot: Snapshot) -> Tally:
    """Entries too old to undo are counted for good. The snapshot holds the rest."""
    count = _count_for(snapshot.table.slug)
    through, settled = count.so_far
    last_settled = snapshot.journal[-1].number - 1 if snapshot.journal else 0
    if last_settled > through:
        entries = Entry.objects.filter(
            table=snapshot.table.id, number__gt=through, number__lte=last_settled
        )
        rolls = entries.seen_by(None).exclude(faces=[]).values_list("faces", "by_hand", "undone")
        through, settled = count.so_far = last_settled, settled.plus(rolls.iterator())
    recent = [line for line in snapshot.journal if line.number > through and line.seen_by(None)]
    return settled.plus((line.faces, line.by_hand, line.undone) for line in recent)
