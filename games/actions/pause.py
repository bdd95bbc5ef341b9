"""Stop every screen, without saying who asked."""

from games.gate.desk import Action, AlreadySo, Desk
from games.rules.commands import Who


class Pause(Action):
    op = "table.pause"
    who = Who.ANYONE
    anonymous = True

    paused: bool

    def perform(self, desk: Desk) -> None:
        if self.paused == desk.snapshot.table.paused:
            raise AlreadySo
        desk.update_table(paused=self.paused)
        desk.say("Someone paused the game." if self.paused else "Play goes on.")
