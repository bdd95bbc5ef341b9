"""Who has not had the spotlight lately, going by the journal."""

from games.engine.people import Party
from games.table.commit.snapshot import JournalEntry

# Before this many turns, everyone is still waiting for their first.
FEWEST_TURNS = 3


def holder(entry: JournalEntry, party: Party) -> int | None:
    """A player who rolled or got a result; or the one player whom the GM called on."""
    seat = None
    if entry.seat != party.chair:
        seat = entry.seat if entry.verdict or entry.faces else None
    # The GM's dice settle what has been counted already, or are a foe's.
    elif entry.concerns and len(entry.concerns) == 1 and not entry.faces:
        seat = min(entry.concerns)
    return seat if seat in party.seated and seat != party.chair and not entry.undone else None


def overlooked(turns: tuple[int, ...], party: Party) -> tuple[int, ...]:
    """Those who had none of the last round of turns, longest waiting first.

    `turns` are newest first. A round is one turn for each player.
    """
    if len(turns) < FEWEST_TURNS:
        return ()
    lately = turns[: max(len(party.players), FEWEST_TURNS)]
    waiting = [person.seat for person in party.players if person.seat not in lately]
    if len(waiting) > 1:
        waiting.sort(key=lambda seat: -(*turns, seat).index(seat))
    return tuple(waiting)
