"""The journal, and the latest result, as one viewer may see them."""

from typing import NamedTuple

from games.gate.snapshot import Line, Shown, Snapshot
from games.rules.people import Party, Viewer
from games.rules.regions import Leaf, Region, Stack
from games.rules.reports import Flow
from games.rules.text import listing

_LOG = (("role", "log"), ("aria-label", "Journal"), ("tabindex", "0"))


class EntryView(NamedTuple):
    number: int
    text: str
    verdict: str
    tone: str
    notes: tuple[str, ...]
    faces: tuple[Shown, ...]
    flows: tuple[Flow, ...]
    # Small print: who acted for whom, real dice, who can see it.
    remarks: tuple[str, ...]
    undone: bool
    may_undo: bool


def entry_view(line: Line, party: Party, may_undo: bool = False) -> EntryView:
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
        may_undo,
    )


class _Drawn(NamedTuple):
    line: Line
    plain: Leaf
    undoable: Leaf
    result: tuple[Region, ...]


class Journal:
    """The recent entries, made into regions once for all of a table's viewers."""

    def __init__(self, snapshot: Snapshot, earlier: "Journal | None") -> None:
        self.snapshot, party = snapshot, snapshot.table.party
        reusable = earlier and earlier.snapshot.table.party is party
        known = earlier.drawn if earlier and reusable else {}
        self.drawn: dict[int, _Drawn] = {}
        for line in snapshot.journal:
            was = known.get(line.number)
            same = was is not None and (was.line is line or was.line == line)
            self.drawn[line.number] = was if was and same else _draw(line, party)

    def log(self, viewer: Viewer) -> Stack:
        run = self.snapshot.run
        entries = [
            undoable if line.undoable_by(viewer) and run(line.game) else plain
            for line, plain, undoable, _ in self.drawn.values()
            if line.seen_by(viewer.reader)
        ]
        return Stack("journal", tuple(entries), "journal", attributes=_LOG)

    def result(self, viewer: Viewer) -> tuple[Region, ...]:
        began = self.snapshot.game.number if self.snapshot.game else 0
        for line, _, _, result in self.drawn.values():
            if result and line.number > began and line.seen_by(viewer.reader):
                return result
        return ()


def _draw(line: Line, party: Party) -> _Drawn:
    view, name = entry_view(line, party), f"e{line.number}"
    plain = Leaf(name, "table/journal.html:entry", view)
    undoable = Leaf(name, plain.macro, EntryView(*view[:-1], may_undo=True)) if line.undo else plain
    is_result = line.verdict and not line.undone
    result = (Leaf("result", "table/journal.html:result", view),) if is_result else ()
    return _Drawn(line, plain, undoable, result)
