"""Stop every screen, without saying who asked."""

from games.engine.commands import Who
from games.table.commit import sql
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.lateness import TooLate


class Pause(Action):
    op = "table.pause"
    who = Who.ANYONE
    anonymous = True

    paused: bool

    def apply(self, context: ActionContext) -> None:
        if self.paused == context.snapshot.table.paused:
            raise AlreadySo
        seen = context.snapshot.revision if context.seen is None else context.seen
        if not self.paused and sql.standing_since(context.table_id, seen, [self.op]):
            raise TooLate("somebody has paused again since that was tapped")
        context.update_table(paused=self.paused)
        context.say("Someone paused the game." if self.paused else "Play goes on.")
