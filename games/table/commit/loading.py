"""Read a snapshot, or the stale parts of one, from the database."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import from_json

from games.engine.commands import Move
from games.engine.memo import interned
from games.engine.reports import Flow
from games.engine.seating import party_of
from games.models import Entry, Game, Table
from games.models.entry import EntryQuerySet, audience_seats
from games.table.commit import journal_headings, keepsake_store, sql, table_info
from games.table.commit.journal_window import RECENT, window
from games.table.commit.read_transaction import read_transaction
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import TOOLS, EntryDie, JournalEntry, OpenGame, Part, Snapshot
from games.table.commit.table_info import TableInfo


def current(table_id: int, known: Snapshot | None = None) -> Snapshot:
    """The table as it is now, which is `known` if nothing has happened since."""
    if known and known.revision == sql.revisions([table_id]).get(table_id):
        return known
    with read_transaction():
        revision = sql.revisions([table_id]).get(table_id)
        if revision is None:
            raise Table.DoesNotExist
        return at_revision(table_id, revision, known)


def at_revision(table_id: int, revision: int, known: Snapshot | None) -> Snapshot:
    """The table as it is, given the revision that this transaction has read or locked."""
    if known and known.revision == revision:
        return known
    if known and (caught_up := _after_moves(known, revision)):
        return caught_up
    table = table_info.load(table_id)
    tools, game = _open_games(table_id)
    return Snapshot(
        revision,
        table,
        tools,
        game,
        _journal(table_id),
        keepsake_store.at_hand(table_id),
        _campaign(table),
    )


def _after_moves(known: Snapshot, revision: int) -> Snapshot | None:
    """Follow another process's taps, if they were all moves, without reading everything again."""
    if not 0 < revision - known.revision <= RECENT:
        return None
    since = Entry.objects.filter(table=known.table.id, number__gt=known.revision)
    rows = since.order_by("-number").values_list("shown", *JournalEntry._fields)
    entries = [(shown, _entry(row)) for shown, *row in rows]
    if not entries or not all(
        issubclass(REGISTRY.commands.get(entry.op, object), Move) for _, entry in entries
    ):
        return None
    snapshot = known.after(revision, None, tuple(entry for shown, entry in entries if shown))
    for number in {entry.game for _, entry in entries}:
        if game := known.open_game(number):
            changed = game.holding(from_json(sql.state_of(game)), known.table.party)
            # A state that no move has changed may still be stored without its newer fields.
            if changed.state != game.state:
                snapshot = snapshot.after(revision, changed, ())
    # A move that keeps something cannot be undone.
    may_have_kept = not all(entry.undo for _, entry in entries)
    return refreshed(snapshot, Part.KEEPSAKES) if may_have_kept else snapshot


def refreshed(snapshot: Snapshot, stale: Part, unchanged: Any = None) -> Snapshot:
    """`unchanged` is for the campaign: see `ActionContext.unchanged`."""
    revision, table, tools, game, journal, keepsakes, campaign = snapshot
    if Part.TABLE in stale:
        table = table_info.load(table.id)
    if Part.GAMES in stale:
        tools, game = _open_games(table.id)
    if Part.JOURNAL in stale:
        marked = _after_undo(table.id, journal) if stale == Part.JOURNAL else None
        journal = marked or _journal(table.id)
    if Part.KEEPSAKES in stale:
        keepsakes = keepsake_store.at_hand(table.id)
    if Part.CAMPAIGN in stale:
        campaign = _campaign(table, unchanged)
    return Snapshot(revision, table, tools, game, journal, keepsakes, campaign)


def open_game(row: Game) -> OpenGame:
    rules = REGISTRY.rule_sets[row.kind]
    state = rules.state.model_validate(from_json(row.state))
    party = party_of(row.party) if row.closed or rules.is_over(state) else None
    return OpenGame(row.pk, row.number, rules, state.model_dump(mode="json"), state, party)


def _open_games(table_id: int) -> tuple[OpenGame, OpenGame | None]:
    query = "SELECT * FROM games_game WHERE table_id = %s AND closed IS NULL"
    games = {row.kind: open_game(row) for row in Game.objects.raw(query, [table_id])}
    return games.pop(TOOLS), next(iter(games.values()), None)


def _entry(row: Sequence[Any]) -> JournalEntry:
    entry = JournalEntry(*row)
    return entry._replace(
        audience=audience_seats(row[JournalEntry._fields.index("audience")]),
        concerns=interned(audience_seats(row[JournalEntry._fields.index("concerns")])),
        op=interned(entry.op),
        verdict=interned(entry.verdict),
        tone=interned(entry.tone),
        undo=interned(entry.undo),
        notes=tuple(entry.notes),
        flows=tuple(Flow(*flow) for flow in entry.flows),
        faces=tuple(interned(EntryDie(*face)) for face in entry.faces),
    )


def journal_entries(rows: EntryQuerySet) -> Iterable[JournalEntry]:
    return map(_entry, rows.values_list(*JournalEntry._fields))


def _after_undo(table_id: int, known: tuple[JournalEntry, ...]) -> tuple[JournalEntry, ...] | None:
    """New copies of the known entries, marked as they now are. None if others may be wanted.

    An older entry comes back into the window when one is removed, or when the latest result is
    undone. Nothing is ever left out among the first `RECENT`, so an open result there will do.
    """
    rows = Entry.objects.filter(table=table_id, number__in=[each.number for each in known]).shown()
    marks = rows.order_by("-number").values_list("undo", "undone")
    if len(marks) != len(known):
        return None
    marked = tuple(
        each._replace(undo=interned(undo), undone=undone)
        for each, (undo, undone) in zip(known, marks, strict=True)
    )
    lost_a_result = any(
        now.verdict and now.undone != was.undone for was, now in zip(known, marked, strict=True)
    )
    has_another = any(
        each.verdict and not each.undone and each.audience is None for each in marked[:RECENT]
    )
    return window(marked) if has_another or not lost_a_result else None


def _journal(table_id: int) -> tuple[JournalEntry, ...]:
    # The window is found from their headings, since it may drop hundreds of rolls of 100 dice.
    numbers = [each.number for each in window(journal_headings.candidates(table_id))]
    rows = Entry.objects.filter(table=table_id, number__in=numbers).order_by("-number")
    return tuple(journal_entries(rows)) if numbers else ()


def _campaign(table: TableInfo, unchanged: Any = None) -> Any:
    campaign = REGISTRY.campaign(table.kind)
    return campaign.load(table.id, unchanged) if campaign else None
