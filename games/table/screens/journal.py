"""An entry of the journal, as it is shown."""

from typing import NamedTuple

from games.engine.people import Party
from games.engine.reports import Flow
from games.engine.text import listing
from games.table.commit.snapshot import EntryDie, JournalEntry


class EntryView(NamedTuple):
    number: int
    text: str
    verdict: str
    tone: str
    notes: tuple[str, ...]
    faces: tuple[EntryDie, ...]
    flows: tuple[Flow, ...]
    # Small print: who acted for whom, real dice, who can see it.
    remarks: tuple[str, ...]
    undone: bool
    # The shortcut for undo passes over it, to the entry that it goes with.
    is_follow_up: bool


def entry_view(entry: JournalEntry, party: Party) -> EntryView:
    remarks = [entry.byline] if entry.byline else []
    if entry.by_hand:
        remarks.append("Real dice")
    if entry.audience is not None:
        remarks.append(f"Seen only by {listing(map(party.name, sorted(entry.audience)))}")
    return EntryView(
        entry.number,
        entry.text,
        entry.verdict,
        entry.tone,
        entry.notes,
        entry.faces,
        entry.flows,
        tuple(remarks),
        entry.undone,
        entry.undo == "with",
    )
