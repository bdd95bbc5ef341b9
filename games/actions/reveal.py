"""Show everyone a roll that was hidden."""

from games.gate import applying, loading
from games.gate.desk import Action, Desk
from games.gate.snapshot import Part
from games.models import Entry
from games.rules.commands import Who
from games.rules.dice import Dice, Face
from games.rules.refusal import Refusal


class Reveal(Action):
    op = "tools.reveal"
    who = Who.ANYONE
    writes = Part.JOURNAL

    entry: int

    def perform(self, desk: Desk) -> None:
        hidden = desk.edit(desk.snapshot.tools).hidden.pop(self.entry, None)
        if hidden is None or desk.sender not in hidden.audience:
            raise Refusal("You have no such hidden roll. It may have been revealed or undone.")
        entry = Entry.objects.filter(table=desk.table_id, number=self.entry)
        for line in list(loading.lines(entry)):
            # Dice count at the entry that made them public, so that a tally never looks back.
            entry.update(audience="", undo="", faces=[f._replace(fresh=False) for f in line.faces])
            desk.dice = Dice(applying.chance, [] if line.by_hand else None)
            desk.dice.faces = [Face(*face) for face in line.faces]  # type: ignore[arg-type]
        revealer = desk.party.name(desk.sender)
        desk.say(
            hidden.account, verdict=hidden.total, notes=[f"Hidden until {revealer} revealed it."]
        )
