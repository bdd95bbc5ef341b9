"""Stop every screen, without saying who asked."""

from games.engine.commands import Who
from games.table.commit import sql
from games.table.commit.action import Action, AlreadySo, Desk
from games.table.commit.lateness import TooLate


class Pause(Action):
    op = "table.pause"
    who = Who.ANYONE
    anonymous = True

    paused: bool

    def perform(self, desk: Desk) -> None:
        if self.paused == desk.snapshot.table.paused:
            raise AlreadySo
        seen = desk.snapshot.revision if desk.seen is None else desk.seen
        if not self.paused and sql.standing_since(desk.table_id, seen, [self.op]):
            raise TooLate("somebody has paused again since that was tapped")
        desk.update_table(paused=self.paused)
        desk.say("Someone paused the game." if self.paused else "Play goes on.")
