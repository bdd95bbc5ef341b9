"""Who has not had the spotlight lately, going by the journal."""

from collections.abc import Iterable

from games.engine.people import Party
from games.table.commit.snapshot import JournalEntry

# Before this many turns, everyone is still waiting for their first.
FEWEST_TURNS = 3


def _holder(entry: JournalEntry, chair: int) -> int | None:
    """A player who rolled or got a result; or the one player whom the GM called on."""
    if entry.seat != chair:
        return entry.seat if entry.verdict or entry.faces else None
    # The GM's dice settle what has been counted already, or are a foe's.
    if entry.concerns and len(entry.concerns) == 1 and not entry.faces:
        return min(entry.concerns)
    return None


def overlooked(plays: Iterable[JournalEntry], party: Party) -> tuple[int, ...]:
    """Those who had none of the last round of turns, longest waiting first.

    `plays` are newest first. A round is one turn for each player.
    """
    seats = [person.seat for person in party.players]
    holders = (_holder(entry, party.chair) for entry in plays if not entry.undone)
    turns = [seat for seat in holders if seat in seats]
    if len(turns) < FEWEST_TURNS:
        return ()
    lately = turns[: max(len(seats), FEWEST_TURNS)]
    waiting = [seat for seat in seats if seat not in lately]
    return tuple(sorted(waiting, key=lambda seat: -[*turns, seat].index(seat)))
