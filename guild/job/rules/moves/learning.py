"""Preparing spells in the field, and making the choices that a sheet has not made yet."""

from pydantic import Field

from games.engine.context import MoveContext
from guild.fifth_edition import learning
from guild.fifth_edition.learning import Selection
from guild.fifth_edition.library import homebrew_in
from guild.job.rules.moves.base import CharacterMove, Key
from guild.job.rules.state import Job, Member

# The features whose own rules let their pick be changed in a night.
_AT_ANY_REST = (
    "feature:warlock.fiendish-resilience",
    "feature:wizard.spell-mastery-1",
    "feature:wizard.spell-mastery-2",
)


def choosing_error(member: Member, asked: Selection) -> str | None:
    """The GM can overrule it."""
    if not asked.chosen:
        return None
    if asked.kind == "prepared":
        return None if member.rest == "long" else "Spells are prepared after a long rest."
    if asked.kind == "copied" or asked.key in _AT_ANY_REST:
        return None if member.rest else "That is done during a rest."
    return "That is changed at headquarters, between jobs."


class Choose(CharacterMove):
    op = "job.choose"
    needs = "alive"

    selection: Key
    picks: list[Key] = Field(max_length=learning.MOST_PICKS)

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            asked = learning.selection(actor.sheet, self.selection)
            if asked.chosen:
                context.rely("members", self.character, "rest")
            if reason := choosing_error(actor.member, asked):
                actor.forbid(reason, "The GM can overrule this.")
            homebrew = homebrew_in(context.keepsakes)
            actor.tell(learning.choose(actor.sheet, self.selection, self.picks, homebrew))


MOVES = (Choose,)
