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

    def __init__(self, line: JournalEntry) -> None:
        super().__init__(applying.chance)
        self.faces = [Face(*face) for face in line.faces]  # type: ignore[arg-type]
        self._line = line

    @property
    def by_hand(self) -> bool:
        return self._line.by_hand


class Reveal(Action):
    op = "tools.reveal"
    who = Who.ANYONE
    writes = Part.JOURNAL

    entry: int

    def apply(self, context: ActionContext) -> None:
        hidden = context.edit_game(context.snapshot.tools).hidden.pop(self.entry, None)
        if hidden is None or context.sender not in hidden.audience:
            raise Refusal("You have no such hidden roll. It may have been revealed or undone.")
        entry = Entry.objects.filter(table=context.table_id, number=self.entry)
        notes = [f"Hidden until {context.party.name(context.sender)} revealed it."]
        for line in loading.lines(entry):
            context.dice = _SameDice(line)
            notes = [*line.notes, *filter(None, [line.byline]), *notes]
        # The roll moves to where it was revealed, so that the journal has it once.
        entry.update(shown=False, undo="", changes=[], relies=[])
        context.say(hidden.account, verdict=hidden.total, notes=notes, concerns=[hidden.sender])
