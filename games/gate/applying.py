"""Apply one tap to a locked table: check who is asking, run the command, write the journal."""

import secrets
from typing import Any

from django.db import transaction

from games.gate import keeping, loading, storage
from games.gate.catalogue import CATALOGUE, Campaign
from games.gate.desk import Action, AlreadySo, Desk
from games.gate.snapshot import Line, Part, Run, Shown, Snapshot
from games.gate.taps import Tap
from games.rules.changes import Change, between
from games.rules.commands import Move
from games.rules.dice import Dice
from games.rules.people import Viewer
from games.rules.play import Deed, Play
from games.rules.refusal import Refusal
from games.rules.reports import Report
from games.rules.sight import shared


def chance(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def seat_of(snapshot: Snapshot, key: str) -> int | None:
    if not snapshot.table.deleted:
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


def apply(snapshot: Snapshot, tap: Tap) -> Snapshot:
    sender = snapshot.table.party.chair if tap.key is None else seat_of(snapshot, tap.key)
    if sender is None:
        raise Refusal("You no longer have a seat at this table.")
    if storage.has_happened(tap.table, tap.id):
        return snapshot
    viewer = viewer_of(snapshot, sender, tap.seat)
    seat = sender if viewer.seat is None else viewer.seat
    party, dice, number = snapshot.table.party, Dice(chance, tap.faces), snapshot.revision + 1
    if isinstance(tap.command, Move):
        play = Play(party, seat, sender, dice, number, snapshot.keepsakes)
        return _move(snapshot, tap, tap.command, play)
    try:
        with transaction.atomic():
            desk = Desk(party, seat, sender, dice, number, snapshot, tap.command.writes)
            return _action(snapshot, tap, tap.command, desk)
    except AlreadySo:
        return snapshot


def _move(snapshot: Snapshot, tap: Tap, move: Move[Any], play: Play) -> Snapshot:
    rules = CATALOGUE.owners[move.op]
    run = snapshot.tools if rules is snapshot.tools.rules else snapshot.game
    if run is None or run.rules is not rules:
        raise Refusal(f"This table is not playing {rules.title} just now.")
    if obstacle := move.obstacle(run.state, play.viewer):
        raise Refusal(obstacle)
    if snapshot.table.paused and run is snapshot.game:
        raise Refusal("The table is paused. Nothing was changed.")
    state = run.rules.state.model_validate(run.document)
    move.apply(state, play)
    play.dice.check_all_used()
    changed, changes = _revised(run, state)
    keeps = bool(play.kept or play.discarded)
    if not (changed or play.report or keeps):
        return snapshot
    undo = ""
    if move.undoable and play.report and not keeps and (changed or play.dice.rolled):
        undo = "gm" if play.dice.rolled or play.report.reveals else "seat"
    if keeps:
        keeping.keep(tap.table, play.number, play.kept, play.discarded)
        snapshot = loading.refreshed(snapshot, Part.KEEPSAKES)
    return _record(snapshot, tap, play, run.number, undo, changed, changes)


def _action(snapshot: Snapshot, tap: Tap, action: Action, desk: Desk) -> Snapshot:
    owner = CATALOGUE.owners.get(action.op)
    if isinstance(owner, Campaign) and owner.key != snapshot.table.kind:
        raise Refusal(f"This table does not play {owner.title}.")
    if obstacle := action.obstacle(snapshot, desk.viewer):
        raise Refusal(obstacle)
    action.perform(desk)
    desk.dice.check_all_used()
    snapshot = loading.refreshed(snapshot, desk.stale)
    party = snapshot.table.party
    if party != desk.party:
        if campaign := CATALOGUE.campaign(snapshot.table.kind):
            campaign.reseat(desk, party)
            snapshot = loading.refreshed(snapshot, Part.CAMPAIGN)
        if snapshot.game:
            snapshot.game.rules.reseat(desk.edit(snapshot.game), party)
    changed, changes = _revised(*desk.edited) if desk.edited else (None, [])
    game = changed or snapshot.game
    return _record(snapshot, tap, desk, game.number if game else None, "", changed, changes)


def _revised(run: Run, state: Any) -> tuple[Run | None, list[Change]]:
    document = state.model_dump(mode="json")
    changes = list(between(run.document, document))
    return (run.holding(document) if changes else None), changes


def _record(
    snapshot: Snapshot,
    tap: Tap,
    done: Deed,
    game: int | None,
    undo: str,
    changed: Run | None,
    changes: list[Change],
) -> Snapshot:
    report = done.report or Report("")
    nameless = tap.key is None or tap.command.anonymous
    proxy = not nameless and done.sender != done.seat
    line = Line(
        number=done.number,
        game=game,
        seat=None if nameless else done.seat,
        audience=report.audience,
        text=report.text,
        verdict=report.verdict,
        tone=report.tone,
        byline=f"{done.party.name(done.sender)} acted for {done.name}" if proxy else "",
        notes=report.notes,
        flows=report.flows,
        faces=tuple([shared(Shown(f.sides, f.value, f.mark, f.fresh)) for f in done.dice.faces]),
        by_hand=done.dice.by_hand,
        undo=undo,
        undone=False,
    )
    shown = done.report is not None
    sender = None if nameless else done.sender
    relies = done.relies if isinstance(done, Play) else ()
    if tap.command.anonymous:
        # What changed, and when, could be matched to who was at the table.
        changes = []
    record = storage.Record(line, tap.id, tap.command.op, sender, shown, changes, relies)
    storage.write(tap.table, record, changed)
    return snapshot.after(line.number, changed, (line,) if shown else ())
