"""The result on a player's phone: their own first, and none that would mislead."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Region
from games.table.screens.journal import EntryView
from guild.job.rules.moves.rolls import Answer, RollTheRest
from guild.job.rules.resolving import Memo
from guild.job.rules.state import Call, Resolution, knows_dc
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.job.screens.latest import turn_began

# With more characters than this, one's own lines come first, since the rest have to be scrolled to.
_IN_VIEW = 160
# However short a line is, it takes a row.
_A_ROW = 40


class ResultView(NamedTuple):
    entry: EntryView
    # The notes that come first, because they name the viewer's character; and the others.
    own: tuple[str, ...]
    notes: tuple[str, ...]


@memoised
def _rollers(resolution: Resolution | None) -> set[str]:
    """Those whose answers to the GM's call it holds."""
    rolled = {e.on for e in resolution.lines if e.id.startswith("roll:")} if resolution else set()
    answers = resolution and rolled and Memo.model_validate_json(resolution.memo).op
    return rolled if answers in (Answer.op, RollTheRest.op) else set()


def _own_roll(call: Call, me: Character, latest: EntryView) -> EntryView:
    """Their own roll as the headline, with the latest one under it."""
    total = call.totals[me.number]
    verdict, tone, against = f"{total}.", "plain", ""
    if call.dc and knows_dc(call, None):
        verdict, tone = ("Success.", "good") if total >= call.dc else ("Failure.", "bad")
        against = f" against DC {call.dc}"
    text, notes = f"Your {call.test.name}: {total}{against}.", (latest.text, *latest.notes)
    return latest._replace(verdict=verdict, tone=tone, text=text, notes=notes, faces=(), remarks=())


def _shown(board: Board, me: Character, latest: EntryView) -> EntryView | None:
    job, call = board.job, board.job.call
    if board.has_turn(me.number) and latest.number < turn_began(job):
        return None
    of_others = _rollers(job.recent.get(latest.number)) - {str(me.number)}
    # Above a roll that is still to be made, an older result or a companion's reads as its outcome.
    if call and me.number in board.waiting and (of_others or latest.number < call.number):
        return None
    if of_others and call and me.number in call.totals:
        return _own_roll(call, me, latest)
    return None if of_others and not call else latest


def result(board: Board, me: Character, latest: tuple[Region, ...]) -> tuple[Leaf, ...]:
    view = latest[0].view if latest and isinstance(latest[0], Leaf) else None
    entry = _shown(board, me, view) if isinstance(view, EntryView) else None
    if entry is None:
        return ()
    notes = entry.notes + entry.remarks
    own = tuple([text for text in notes if me.name in text]) if _is_long(entry.notes) else ()
    others = tuple([text for text in notes if text not in own]) if own else notes
    return (Leaf("result", "guild/job/turn.html:result", ResultView(entry, own, others)),)


@memoised
def _is_long(notes: tuple[str, ...]) -> bool:
    return sum(max(len(text), _A_ROW) for text in notes) > _IN_VIEW
