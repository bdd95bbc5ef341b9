"""First aid from somebody who is not in the party, such as a passing priest."""

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from guild.fifth_edition import health, wounds
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import CharacterMove, Key
from guild.job.rules.state import Job


class BystanderAid(CharacterMove):
    """The GM has decided that it works. It treats a wound or, with none named, stabilises."""

    op = "job.bystander_aid"
    who = Who.GM
    needs = "alive"
    wound: Key = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if self.wound:
                reliance.on_sheet(context, self.character, "wounds")
                wound = wounds.wound_of(actor.sheet, self.wound)
                if reason := wounds.first_aid_error(wound):
                    raise Refusal(reason)
                wound.treated = True
                actor.tell([f"A bystander treats {actor.name}’s {wound.place} wound."])
                return
            reliance.on_sheet(context, self.character, "hp", "stable")
            if not health.is_dying(actor.sheet):
                raise Refusal(f"{actor.name} is not dying.")
            actor.tell([f"A bystander tends {actor.name}.", *health.stabilise(actor.sheet)])


MOVES = (BystanderAid,)
