"""The taps that share a transaction also share its statements: two reads and three writes."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.json import encode

from games import limits
from games.engine.diffs import Change
from games.models.entry import audience_text
from games.table.commit import sql
from games.table.commit.snapshot import JournalEntry, OpenGame
from games.table.commit.taps import Tap


class NewEntry(NamedTuple):
    """An entry on its way into the journal."""

    entry: JournalEntry
    sender: int | None
    shown: bool
    changes: Sequence[Change]
    # Undo may need to put back what it changed.
    revertible: bool
    relies: Sequence[Sequence[str]]


class Batch:
    """Locked tables, and a write buffer. Flush it before reading entries, games or tables."""

    def __init__(self, taps: Sequence[Tap]) -> None:
        locked, seen = sql.lock_for([(tap.table, tap.id) for tap in taps])
        # By table. One that no longer exists has neither.
        self.revisions = {table: revision for table, revision, _ in locked}
        self.sizes = {table: size for table, _, size in locked}
        self._seen = set(seen)
        self._entries: list[sql.EntryRow] = []
        self._games: dict[int, OpenGame] = {}

    def has_seen(self, tap: Tap) -> bool:
        return (tap.table, tap.id) in self._seen

    def add_idle(self, tap: Tap) -> None:
        self._seen.add((tap.table, tap.id))
        sql.remember_idle(tap.table, tap.id)

    def add(self, tap: Tap, record: NewEntry, changed: OpenGame | None) -> None:
        row = _row(tap, record)
        self._seen.add((tap.table, tap.id))
        self._entries.append(row)
        if changed:
            self._games[changed.id] = changed
        self.revisions[tap.table] = row.number
        self.sizes[tap.table] += _growth(row, record.changes)

    def flush(self) -> None:
        if self._entries:
            tables = {row.table_id for row in self._entries}
            standings = [(table, self.revisions[table], self.sizes[table]) for table in tables]
            sql.write(self._entries, self._games.values(), standings)
            self._entries, self._games = [], {}


def _json(items: Sequence[object]) -> str:
    return encode(items).decode() if items else "[]"


def _row(tap: Tap, record: NewEntry) -> sql.EntryRow:
    entry, sender, shown, changes, revertible, relies = record
    # Undo needs only old values; and of what it cannot revert, only the paths.
    if revertible:
        olds = [{k: v for k, v in change.items() if k != "new"} for change in changes]
    else:
        olds, relies = [], [*relies, *(change["path"] for change in changes)]
    return sql.EntryRow(
        table_id=tap.table,
        number=entry.number,
        tap=tap.id,
        op=entry.op,
        game=entry.game,
        seat=entry.seat,
        sender=sender,
        shown=shown,
        audience=audience_text(entry.audience),
        concerns=audience_text(entry.concerns),
        text=entry.text,
        verdict=entry.verdict,
        tone=entry.tone,
        byline=entry.byline,
        notes=_json(entry.notes),
        flows=_json(entry.flows),
        faces=_json(entry.faces),
        by_hand=entry.by_hand,
        undo=entry.undo,
        undone=entry.undone,
        changes=_json(olds),
        relies=_json(relies),
    )


def _growth(row: sql.EntryRow, changes: Sequence[Change]) -> int:
    """How many bytes an entry, and its changes to a state, add to its table."""
    growth = limits.ENTRY_BYTES + len("".join([each for each in row if type(each) is str]).encode())
    if changes:
        growth += len(encode([change.get("new") for change in changes]))
        growth -= len(encode([change.get("old") for change in changes]))
    return max(0, growth)
