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


def entry_view(line: Line, party: Party) -> EntryView:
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


class _Drawn(NamedTuple):
    line: Line
    plain: Leaf
    undoable: Leaf
    is_result: bool


class Journal:
    """The recent entries as regions. A tap usually adds one, and then only that one is drawn."""

    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._drawn: tuple[_Drawn, ...] = ()
        # Each viewer's entries now; and as they were one entry ago, less any that has dropped off.
        self._logs: dict[Viewer, Stack] = {}
        self._earlier: dict[Viewer, Stack] = {}
        self._dropped = ""
        self._result: tuple[Leaf, ...] = ()

    def follow(self, snapshot: Snapshot) -> None:
        was, self._snapshot = self._snapshot, snapshot
        if was is snapshot:
            return
        lines, party = snapshot.journal, snapshot.table.party
        alike = was is not None and was.table.party is party and _began(was) == _began(snapshot)
        if was and alike and lines is was.journal:
            return
        kept = len(lines) - 1
        if was and alike and lines and lines[1:] == was.journal[:kept]:
            self._dropped = self._drawn[-1].plain.id if len(self._drawn) > kept else ""
            self._drawn = (_draw(lines[0], snapshot), *self._drawn[:kept])
            self._earlier = self._logs
        else:
            self._drawn = tuple(_draw(line, snapshot) for line in lines)
            self._earlier = {}
        self._logs = {}

    def log(self, viewer: Viewer) -> Stack:
        if known := self._logs.get(viewer):
            return known
        earlier = self._earlier.get(viewer)
        rest = earlier.children if earlier else ()
        if rest and rest[-1].id == self._dropped:
            rest = rest[:-1]
        fresh = [
            undoable if line.undoable_by(viewer) else plain
            for line, plain, undoable, _ in (self._drawn[:1] if earlier else self._drawn)
            if line.seen_by(viewer.reader)
        ]
        log = self._logs[viewer] = Stack("journal", (*fresh, *rest), "journal", "div", _LOG)
        return log

    def result(self, viewer: Viewer) -> tuple[Region, ...]:
        for drawn in self._drawn:
            if drawn.is_result and drawn.line.seen_by(viewer.reader):
                if not self._result or self._result[0].view is not drawn.plain.view:
                    self._result = (Leaf("result", "table/journal.html:result", drawn.plain.view),)
                return self._result
        return ()


def _began(snapshot: Snapshot) -> int:
    return snapshot.game.number if snapshot.game else 0


def _draw(line: Line, snapshot: Snapshot) -> _Drawn:
    view, name = entry_view(line, snapshot.table.party), f"e{line.number}"
    plain = undoable = Leaf(name, "table/journal.html:entry", view)
    if line.undo and snapshot.run(line.game):
        undoable = Leaf(name, "table/journal.html:undoable", view)
    # A game's results leave the stage with it.
    current = line.number > _began(snapshot) and (line.game is None or snapshot.run(line.game))
    return _Drawn(line, plain, undoable, bool(line.verdict and not line.undone and current))
