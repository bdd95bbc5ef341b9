"""Show everyone a roll that was hidden."""

from games.engine.commands import Who
from games.engine.dice import Dice, Face
from games.engine.refusal import Refusal
from games.models import Entry
from games.table.commit import applying, loading
from games.table.commit.action import Action, ActionContext
from games.table.commit.snapshot import JournalEntry, Part


class _SameDice(Dice):
    """An entry's dice, as they fell then."""

    def __init__(self, entry: JournalEntry) -> None:
        super().__init__(applying.chance)
        self.faces = [Face(*face) for face in entry.faces]  # type: ignore[arg-type]
        self._entry = entry

    @property
    def by_hand(self) -> bool:
        return self._entry.by_hand


class Reveal(Action):
    op = "tools.reveal"
    who = Who.ANYONE
    writes = Part.JOURNAL

    entry: int

    def apply(self, context: ActionContext) -> None:
        hidden = context.edit_game(context.snapshot.tools).hidden.pop(self.entry, None)
        if hidden is None or not hidden.seen_by(context.sender):
            raise Refusal("You have no such hidden roll. It may have been revealed or undone.")
        row = Entry.objects.filter(table=context.table_id, number=self.entry)
        notes = [f"Hidden until {context.party.name(context.sender)} revealed it."]
        for entry in loading.journal_entries(row):
            context.dice = _SameDice(entry)
            notes = [*entry.notes, *filter(None, [entry.byline]), *notes]
        # The roll moves to where it was revealed, so that the journal has it once.
        row.update(shown=False, undo="", changes=[], relies=[])
        context.say(hidden.account, verdict=hidden.total, notes=notes, concerns=[hidden.sender])
