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


def entry_view(line: JournalEntry, party: Party) -> EntryView:
    remarks = [line.byline] if line.byline else []
    if line.by_hand:
        remarks.append("Real dice")
    if line.audience is not None:
        remarks.append(f"Seen only by {listing(map(party.name, sorted(line.audience)))}")
    return EntryView(
        line.number,
        line.text,
        line.verdict,
        line.tone,
        line.notes,
        line.faces,
        line.flows,
        tuple(remarks),
        line.undone,
    )
