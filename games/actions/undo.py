"""Selective undo: take back one entry, if nothing later changed it or relied on it."""

from pydantic import ValidationError

from games.gate.desk import Action, AlreadySo, Desk
from games.gate.snapshot import RECENT, Line, Part, Run
from games.models import Entry
from games.models.entry import audience_seats
from games.rules.changes import Change, reverted, touches
from games.rules.commands import Who
from games.rules.refusal import Refusal


class Undo(Action):
    op = "table.undo"
    who = Who.ANYONE
    writes = Part.JOURNAL

    entry: int

    def perform(self, desk: Desk) -> None:
        line, run = self._target(desk)
        entries = Entry.objects.filter(table=desk.table_id)
        changes = entries.values_list("changes", flat=True).get(number=line.number)
        _check_nothing_depends(desk, line, changes)
        try:
            state = run.rules.state.model_validate(reverted(run.document, changes))
        except (KeyError, TypeError, ValidationError):
            raise Refusal("The game has moved on too far to undo that.") from None
        desk.edited = run, state
        entries.filter(number=line.number).update(undone=True)
        desk.say(f"{desk.name} undid: {line.verdict} {line.text}", audience=line.audience)

    def _target(self, desk: Desk) -> tuple[Line, Run]:
        line = next((each for each in desk.snapshot.journal if each.number == self.entry), None)
        if line is None or not line.seen_by(desk.sender):
            raise Refusal(f"Only the last {RECENT} entries in the journal can be undone.")
        if line.undone:
            raise AlreadySo
        run = desk.snapshot.run(line.game)
        if run is None or not line.undo:
            raise Refusal("That entry cannot be undone.")
        if not line.undoable_by(desk.viewer):
            own = line.seat == desk.seat
            what = "dice or a reveal" if own else "somebody else's entry"
            raise Refusal(f"Only the GM can undo {what}.")
        return line, run


def _check_nothing_depends(desk: Desk, line: Line, changes: list[Change]) -> None:
    later = Entry.objects.filter(
        table=desk.table_id, number__gt=line.number, game=line.game, undone=False
    )
    for entry in later.exclude(op=Undo.op).order_by("-number").iterator():
        if not touches(changes, [*(change["path"] for change in entry.changes), *entry.relies]):
            continue
        audience = audience_seats(entry.audience)
        if not entry.shown or (audience is not None and desk.sender not in audience):
            raise Refusal("That cannot be undone: something later depends on it.")
        advice = "Undo that first." if entry.undo else "That one cannot be undone."
        named = f"{entry.verdict} {entry.text}".strip()
        raise Refusal(f"A later entry depends on it: “{named}” {advice}")
