"""Selective undo: take back one entry, and whatever later depends on it."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from games.engine.commands import Move, Who
from games.engine.diffs import Change
from games.engine.refusal import NeedsConfirmation, Refusal
from games.engine.undoing import StepKind, UndoStep, undone, with_dependents
from games.models import Entry
from games.models.entry import EntryQuerySet, audience_seats
from games.models.rows import fetch
from games.table.commit import loading
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.journal_window import RECENT, in_reach
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import JournalEntry, OpenGame, Part
from games.table.commit.taps import FOLLOWS, edits

MOST_NAMED = 5
# How many later entries are tried singly, when the state would not be valid without one of them.
MOST_TRIES = 20
# Under any database's limit on the parameters of a statement.
BATCH = 900

_STANDING = (
    "SELECT number, op, shown, audience, undo, changes, relies FROM games_entry"
    " WHERE table_id = %s AND game = %s AND number >= %s AND NOT undone ORDER BY number"
)
_FOLLOW_UPS = (
    "SELECT number, tap FROM games_entry"
    " WHERE table_id = %s AND number > %s AND NOT undone AND undo = 'with' ORDER BY number DESC"
)


class Undo(Action):
    op = "table.undo"
    who = Who.ANYONE
    writes = Part.JOURNAL

    entry: int
    # The sender has agreed to lose whatever depends on it, up to and including this entry.
    through: int = 0

    def apply(self, context: ActionContext) -> None:
        entry, game = self._target(context)
        rows = Entry.objects.filter(table=context.table_id, game=entry.game)
        steps = list(_steps(context.table_id, entry, context.sender))
        going, state, words_lost = _plan(game, steps, rows)
        named = _seen(rows, going[1:], context.sender) if going[1:] else []
        if not all(each.undoable_by(context.viewer) for each in named):
            gm = context.party.name(context.party.chair)
            raise Refusal(f"{_depending(named)} Only the GM can undo them together: ask {gm}.")
        self._ask(named, bool(words_lost))
        context.replace_state(game, state)
        numbers = [*(step.number for step in going), *words_lost]
        for at in range(0, len(numbers), BATCH):
            rows.filter(number__in=numbers[at : at + BATCH]).update(undone=True)
        _undo_follow_ups(context, {step.number for step in going})
        # Its own readers are told only of what all of them could see.
        told = [each for each in named if each.audience in (None, entry.audience)]
        context.say(
            f"{context.name} undid: {_words(entry)}",
            notes=[f"With it: {_names(told)}"] if told else [],
            audience=entry.audience,
            concerns=[each.seat for each in (entry, *told) if each.seat],
        )

    def _target(self, context: ActionContext) -> tuple[JournalEntry, OpenGame]:
        reach = in_reach(context.snapshot.journal, context.sender)
        entry = next((each for each in reach if each.number == self.entry), None)
        if entry is None:
            raise Refusal(f"Only the last {RECENT} entries can be undone, not counting talk.")
        if entry.undone:
            raise AlreadySo
        game = context.snapshot.open_game(entry.game)
        if game is None or not entry.undo:
            raise Refusal("That entry cannot be undone.")
        if not entry.undoable_by(context.viewer):
            own = entry.seat == context.seat
            what = "dice or a reveal" if own else "somebody else's entry"
            raise Refusal(f"Only the GM can undo {what}.")
        return entry, game

    def _ask(self, named: Sequence[JournalEntry], loses_words: bool) -> None:
        """Ask for confirmation. With dependents it always warns of typing, to leak no draft."""
        if named and self.through < named[-1].number:
            them = "both" if len(named) == 1 else f"all {len(named) + 1}"
            listed = _depending(named, "\n")
            sentence = f"{listed}\nUndo {them}, with anything typed into them?"
            raise NeedsConfirmation(sentence, f"Undo {them}", through=named[-1].number)
        if loses_words and not self.through:
            sentence = "What has been typed into it will go too. Undo it anyway?"
            raise NeedsConfirmation(sentence, "Undo it", through=self.entry)


def _seen(rows: EntryQuerySet, steps: Sequence[UndoStep], reader: int) -> list[JournalEntry]:
    own = rows.filter(number__in=[step.number for step in steps])
    return list(loading.journal_entries(own.seen_by(reader).order_by("number")))


def _undo_follow_ups(context: ActionContext, leaders: set[int]) -> None:
    for number, tap in fetch(_FOLLOW_UPS, context.table_id, min(leaders)):
        if tap.partition(FOLLOWS)[0] in map(str, leaders):
            context.then(Undo.op, entry=number, through=context.number)


def _steps(table_id: int, first: JournalEntry, asker: int) -> Iterator[UndoStep]:
    """The table's own commands are left out: `reseat` brings the state into line afterwards."""
    standing = fetch(_STANDING, table_id, first.game, first.number)
    for number, op, shown, audience, undo, stored, relied in standing:
        if op.startswith("table."):
            continue
        changes, relies = from_json(stored), from_json(relied)
        paths = [tuple(change["path"]) for change in changes]
        seats = audience_seats(audience)
        if undo or (not shown and _is_a_silent_move(op, changes)):
            yield UndoStep(number, StepKind.REVERTIBLE, changes, [*paths, *map(tuple, relies)])
        elif shown and (seats is None or asker in seats):
            yield UndoStep(number, StepKind.FINAL, (), [*paths, *map(tuple, relies)])
        else:
            yield UndoStep(number, StepKind.WORDS, (), paths or [*map(tuple, relies)])


def _is_a_silent_move(op: str, changes: Sequence[Change]) -> bool:
    """Format 1, which stored new values too, kept the changes of typed words like any others."""
    command = REGISTRY.commands.get(op)
    if not (changes and command and issubclass(command, Move)):
        return False
    return not (edits(command) and any("new" in change for change in changes))


def _plan(
    game: OpenGame, steps: Sequence[UndoStep], rows: EntryQuerySet
) -> tuple[list[UndoStep], Any, frozenset[int]]:
    """The entries that have to go, the state without them, and the typed words that go too.

    A state's own checks can tie together entries that share no path. Then one more entry is tried
    with the first, and at last every later one.
    """
    first, *later = [step.number for step in steps if step.kind is StepKind.REVERTIBLE]
    for more in ([], *([number] for number in later[::-1][:MOST_TRIES]), later):
        going = with_dependents(steps, {first, *more})
        if final := [step.number for step in going if step.kind is StepKind.FINAL]:
            if more:
                continue
            named = list(loading.journal_entries(rows.filter(number=final[0])))
            raise Refusal(f"{_depending(named)} That one cannot be undone, so this has to stand.")
        document, words_lost = undone(game.document, steps, going)
        try:
            return going, game.validated(document)[1], words_lost
        except ValidationError:
            continue
    raise Refusal("The game has moved on too far to undo that. Put it right by hand instead.")


def _words(entry: JournalEntry) -> str:
    return f"{entry.verdict} {entry.text}".strip()


def _names(entries: Sequence[JournalEntry], gap: str = " ") -> str:
    names = [f"“{_words(entry)}”" for entry in entries[:MOST_NAMED]]
    rest = len(entries) - len(names)
    return gap.join([*names, f"and {rest} more."] if rest else names)


def _depending(entries: Sequence[JournalEntry], gap: str = " ") -> str:
    subject = (
        "A later entry depends" if len(entries) == 1 else f"{len(entries)} later entries depend"
    )
    return f"{subject} on it:{gap}{_names(entries, gap)}"
