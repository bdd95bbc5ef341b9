"""Which entries a snapshot keeps in memory: those that some screen still has a use for.

Each reader's entries are counted by themselves, so that nobody can tell from what leaves their
screen that there was something hidden.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from games.table.commit.snapshot import JournalEntry

# How many entries a screen shows; and how many back undo reaches, not counting talk.
RECENT = 30
# Talk, and the table's own business, by how their ops begin. Every other entry is play.
TALK = ("table.", "album.", "tools.send", "tools.roll", "tools.reveal")
# A seat keeps this many entries that concern it, for a phone that has been asleep.
ALERTS = 4
# They lapse once they are beyond undo's reach, and this many revisions behind an open entry.
ALERT_REVISIONS = 1000


class Heading(NamedTuple):
    """All that `window` reads of an entry."""

    number: int
    op: str
    audience: frozenset[int] | None
    concerns: frozenset[int] | None
    verdict: str
    undone: bool


E = TypeVar("E", "JournalEntry", Heading)


def window(entries: tuple[E, ...]) -> tuple[E, ...]:
    """The entries, newest first, that anyone has as recent, in reach, latest result or alert.

    Dropping the others changes no later answer, so it can be applied one entry at a time.
    """
    if len(entries) <= RECENT:
        return entries
    kept: list[E] = []
    # How many newer entries there are of each sort: open ones, and hidden ones by seat.
    shown = plays = results = horizon = 0
    hidden: dict[tuple[str, int], int] = defaultdict(int)
    for entry in entries:
        is_play, is_result = not entry.op.startswith(TALK), entry.verdict and not entry.undone
        if (seats := entry.audience) is None:
            horizon = horizon or entry.number - ALERT_REVISIONS
            wanted = shown < RECENT or (plays < RECENT and (is_play or (is_result and not results)))
            shown, plays, results = shown + 1, plays + is_play, results or bool(is_result)
            in_reach = plays - is_play < RECENT
        else:
            in_reach = plays < RECENT
            wanted = _has_room(hidden, "shown", seats, RECENT - shown)
            if is_play:
                wanted |= _has_room(hidden, "play", seats, RECENT - plays)
            if is_result and in_reach and not results:
                wanted |= _has_room(hidden, "result", seats, 1)
        if entry.concerns and (in_reach or entry.number > horizon):
            wanted = _has_room(hidden, "alert", entry.concerns, ALERTS) or wanted
        if wanted:
            kept.append(entry)
    return tuple(kept)


def _has_room(
    counts: dict[tuple[str, int], int], sort: str, seats: Iterable[int], most: int
) -> bool:
    """Count one more entry for each of these seats, and say whether any of them had room for it."""
    room = False
    for seat in seats:
        counts[sort, seat] += 1
        room = room or counts[sort, seat] <= most
    return room


def latest_plays(entries: Iterable["JournalEntry"], reader: int | None) -> list["JournalEntry"]:
    plays = [entry for entry in entries if entry.seen_by(reader) and not entry.op.startswith(TALK)]
    return plays[:RECENT]


def in_reach(entries: Sequence["JournalEntry"], reader: int) -> list["JournalEntry"]:
    """What is near enough for a reader to undo: all that is on their screen, and recent play."""
    return [entry for entry in entries if entry.seen_by(reader)][:RECENT] + latest_plays(
        entries, reader
    )
