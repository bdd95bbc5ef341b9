"""Apply one tap to a locked table: check who is asking, run the command, write the journal."""

import secrets
from contextlib import suppress
from typing import Any

from django.db import transaction

from games import limits
from games.engine.bidi import with_isolates
from games.engine.commands import Move
from games.engine.context import CommandContext, MoveContext
from games.engine.dice import Dice, FacesNeeded
from games.engine.diffs import Change, between
from games.engine.memo import interned
from games.engine.people import Party, Viewer
from games.engine.refusal import Refusal
from games.engine.reports import EntryText
from games.engine.working_copy import WorkingCopy
from games.table.commit import disk, editing, keepsake_store, lateness, loading
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.batch import Batch, NewEntry
from games.table.commit.journal_window import TALK
from games.table.commit.registry import REGISTRY, Campaign
from games.table.commit.snapshot import EntryDie, JournalEntry, OpenGame, Part, Snapshot
from games.table.commit.taps import FOLLOWS, Tap, TapResult, checked, edits


def chance(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def seat_of(snapshot: Snapshot, key: str) -> int | None:
    if snapshot.table.is_open:
        for seat, own in snapshot.table.keys.items():
            if own == key:
                return seat
    return None


def viewer_of(snapshot: Snapshot, sender: int, acting_for: int | None) -> Viewer:
    party = snapshot.table.party
    if acting_for is None or acting_for == sender:
        return Viewer(sender, sender == party.chair, sender)
    if sender != party.chair:
        raise Refusal("Only the GM can act for another seat.")
    return Viewer(party.person(acting_for).seat, False, sender)


def apply(batch: Batch, snapshot: Snapshot, tap: Tap) -> TapResult:
    sender = snapshot.table.party.chair if tap.key is None else seat_of(snapshot, tap.key)
    if sender is None:
        raise Refusal("You no longer have a seat at this table.")
    if batch.has_seen(tap):
        return TapResult(snapshot)
    viewer = viewer_of(snapshot, sender, tap.seat)
    _check_room(tap, batch.sizes[tap.table])
    lateness.check(batch, snapshot, tap)
    seat = sender if viewer.seat is None else viewer.seat
    party, dice, number = snapshot.table.party, Dice(chance, tap.faces), snapshot.revision + 1
    common = (party, seat, sender, dice, number)
    try:
        if isinstance(tap.command, Move):
            done: CommandContext = (moving := MoveContext(*common, snapshot.keepsakes))
            snapshot = _move(batch, snapshot, tap, tap.command, moving)
        else:
            own = (snapshot, tap.command.writes, tap.made.seen)
            done = acting = _context_class(snapshot)(*common, *own)
            batch.flush()
            with transaction.atomic():
                snapshot = _action(batch, snapshot, tap, tap.command, acting)
    except AlreadySo:
        batch.add_idle(tap)
        return TapResult(snapshot, idle=True)
    for place, (op, arguments) in enumerate(done.follow_ups):
        with suppress(Refusal):
            command: Move[Any] | Action[Any] = checked(REGISTRY.commands[op], arguments)
            follow_up = Tap(tap.table, tap.key, f"{number}{FOLLOWS}{place}", command, tap.seat)
            snapshot = apply(batch, snapshot, follow_up).snapshot or snapshot
    return TapResult(snapshot)


def _context_class(snapshot: Snapshot) -> type[ActionContext]:
    campaign = REGISTRY.campaign(snapshot.table.kind)
    return campaign.context_class if campaign else ActionContext


def needs_preparing(tap: Tap) -> bool:
    return isinstance(tap.command, Action) and type(tap.command).prepare is not Action.prepare


def prepare(snapshot: Snapshot, tap: Tap) -> None:
    """See `Action.prepare`. Whatever is wrong with the tap is left for `apply` to say."""
    action, sender = tap.command, seat_of(snapshot, tap.key or "")
    if sender is None or not isinstance(action, Action):
        return
    with suppress(Refusal):
        seat = viewer_of(snapshot, sender, tap.seat).seat or sender
        common = (snapshot.table.party, seat, sender, Dice(chance, None), snapshot.revision + 1)
        context = _context_class(snapshot)(*common, snapshot, action.writes, tap.made.seen)
        _admitted(snapshot, tap, action, context).prepare(context)


def _check_room(tap: Tap, size: int) -> None:
    """A full table keeps a little room for its own commands, so that people can get in and out."""
    own = tap.command.op not in REGISTRY.owners
    if own and tap.key is None:
        return
    disk.require_room()
    if size > limits.TABLE_BYTES * (1.01 if own else 1):
        raise Refusal(
            f"This table is full: it holds {limits.TABLE_BYTES >> 20} MiB. Everything in it can "
            "still be read and exported. Start a new table to play on."
        )


def _check_not_paused(snapshot: Snapshot, tap: Tap) -> None:
    if snapshot.table.paused and not tap.saves_words:
        raise Refusal("The table is paused. Nothing was changed.")


def _move(
    batch: Batch, snapshot: Snapshot, tap: Tap, move: Move[Any], context: MoveContext
) -> Snapshot:
    rules = REGISTRY.owners[move.op]
    game = snapshot.tools if rules is snapshot.tools.rules else snapshot.game
    if game is None or game.rules is not rules:
        raise Refusal(f"This table is not playing {rules.title} just now.")
    if reason := move.why_not(game.state, context.viewer):
        raise Refusal(reason)
    if game is snapshot.game:
        _check_not_paused(snapshot, tap)
    context.before, copy = game.state, game.take_copy()
    try:
        if tap.form:
            move = editing.rebased(move, tap.form, move.stored(copy.state, context))
        move.apply(copy.state, context)
        context.dice.check_all_used()
    except (Refusal, FacesNeeded):
        game.keep_copy(copy)
        raise
    changed, changes = _revised(game, copy, context.party)
    keeps = bool(context.kept or context.discarded)
    if not (changed or context.report or keeps):
        raise AlreadySo
    # Words that are saved as they are typed are changed by typing, and never by undo.
    revertible = move.undoable and not keeps and bool(context.report or not edits(type(move)))
    ending = bool(changed and changed.party and not game.party)
    if not (revertible or context.report):
        # Undo leaves these changes standing, whatever they read.
        context.relies.clear()
    elif ending:
        # The whole state, so that a finished game changes only by being opened again.
        context.rely()
    undo = ""
    if revertible and context.report and (changed or context.dice.rolled or context.relies):
        undo = "gm" if context.dice.rolled or context.report.reveals else "seat"
        undo = "with" if FOLLOWS in tap.id else undo
    if keeps:
        keepsake_store.keep(
            tap.table, context.number, context.kept, context.discarded, ending=ending
        )
        snapshot = loading.refreshed(snapshot, Part.KEEPSAKES)
    return _record(batch, snapshot, tap, context, game.number, undo, changed, changes, revertible)


def _admitted(
    snapshot: Snapshot, tap: Tap, action: Action[Any], context: ActionContext
) -> Action[Any]:
    """The action as it is to be applied, unless it is ruled out."""
    owner = REGISTRY.owners.get(action.op)
    if isinstance(owner, Campaign) and owner.key != snapshot.table.kind:
        raise Refusal(f"This table does not play {owner.title}.")
    if reason := action.why_not(snapshot, context.viewer):
        raise Refusal(reason)
    if owner:
        _check_not_paused(snapshot, tap)
    return editing.rebased(action, tap.form, action.stored(context)) if tap.form else action


def _action(
    batch: Batch, snapshot: Snapshot, tap: Tap, action: Action[Any], context: ActionContext
) -> Snapshot:
    _admitted(snapshot, tap, action, context).apply(context)
    context.finish()
    context.dice.check_all_used()
    snapshot = loading.refreshed(snapshot, context.stale, context.unchanged())
    party = snapshot.table.party
    if party != context.party:
        if campaign := REGISTRY.campaign(snapshot.table.kind):
            campaign.reseat(context, party)
            snapshot = loading.refreshed(snapshot, Part.CAMPAIGN, context.unchanged())
        if snapshot.game:
            context.edit_game(snapshot.game)
    changed, changes = _edited(context, party) if context.edited else (None, [])
    game = changed or snapshot.game
    number = game.number if game else None
    return _record(batch, snapshot, tap, context, number, "", changed, changes)


def _edited(context: ActionContext, party: Party) -> tuple[OpenGame | None, list[Change]]:
    """The game that an action edited, brought into line with the seats unless it is over."""
    assert context.edited
    game, copy = context.edited
    if not game.rules.is_over(copy.state) and (notes := game.rules.reseat(copy.state, party)):
        report = context.report or EntryText("The seating changed.")
        context.report = report._replace(notes=(*report.notes, *notes))
    return _revised(game, copy, party)


def _revised(
    game: OpenGame, copy: WorkingCopy[Any], party: Party
) -> tuple[OpenGame | None, list[Change]]:
    revised = game.holding(copy.dump(game.document), party)
    # The two documents now share what is unchanged, so comparing it is a test of identity.
    changes = list(between(game.document, revised.document))
    (revised if changes else game).keep_copy(copy)
    return (revised if changes else None), changes


def _concerned(report: EntryText, op: str, sender: int | None) -> frozenset[int] | None:
    """Whoever it names, and whoever is whispered to; but nobody needs telling of their own tap."""
    seats = report.concerns
    if report.audience is not None:
        seats = report.audience if op.startswith(TALK) else seats & report.audience
    return interned(seats - {sender}) or None if seats else None


def _record(
    batch: Batch,
    snapshot: Snapshot,
    tap: Tap,
    done: CommandContext,
    game: int | None,
    undo: str,
    changed: OpenGame | None,
    changes: list[Change],
    revertible: bool = False,
) -> Snapshot:
    report = EntryText("")
    if done.report:
        stored = (snapshot.game and snapshot.game.document, snapshot.campaign)
        report = with_isolates(done.report, (tap.command, done.party), stored)
    nameless = tap.key is None or tap.command.anonymous
    sender = None if nameless else done.sender
    proxy = not nameless and done.sender != done.seat
    entry = JournalEntry(
        number=done.number,
        op=tap.command.op,
        game=game,
        seat=None if nameless else done.seat,
        audience=report.audience,
        concerns=_concerned(report, tap.command.op, sender),
        text=report.text,
        verdict=report.verdict,
        tone=report.tone,
        byline=f"{done.party.name(done.sender)} acted for {done.name}" if proxy else "",
        notes=report.notes,
        flows=report.flows,
        faces=tuple(
            [interned(EntryDie(f.sides, f.value, f.mark, f.fresh)) for f in done.dice.faces]
        ),
        by_hand=done.dice.by_hand,
        undo=undo,
        undone=False,
    )
    shown = done.report is not None
    relies = done.relies if isinstance(done, MoveContext) else ()
    if tap.command.anonymous:
        # What changed, and when, could be matched to who was at the table.
        changes = []
    batch.add(tap, NewEntry(entry, sender, shown, changes, revertible, relies), changed)
    return snapshot.after(entry.number, changed, (entry,) if shown else ())
