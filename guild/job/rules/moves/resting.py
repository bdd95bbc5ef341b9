"""Rests in the field, and what each leaves open afterwards."""

from copy import deepcopy

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import listing
from guild.fifth_edition import health, rests
from guild.fifth_edition.model import Rest, Sheet
from guild.fifth_edition.usage import RESTED
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import Act, Deed, GroupMove, Key
from guild.job.rules.moves.care import supplies_reminder
from guild.job.rules.state import Job


def rested(sheet: Sheet, length: Rest, *, fed: bool = True) -> str:
    """Rest, and say what it did."""
    effects = rests.short_rest(sheet) if length == "short" else rests.long_rest(sheet, fed=fed)
    return listing(effects) or "no change"


def previews(sheet: Sheet) -> tuple[str, str]:
    """What a short rest and a long rest would do, found by resting copies."""
    return rested(_trial(sheet), "short"), rested(_trial(sheet), "long")


def _trial(sheet: Sheet) -> Sheet:
    """A copy of only what a rest changes in place, which is a small part of a sheet."""
    changed = ("counters", "wounds", "slots_used", "hit_dice_used")
    return sheet.model_copy(update={name: deepcopy(getattr(sheet, name)) for name in changed})


class TakeRest(GroupMove):
    op = "job.rest"
    who = Who.GM
    turning_point = "a rest"
    length: Rest
    unfed: bool = False

    def make(self, job: Job, context: MoveContext) -> None:
        members = self.chosen(job, context)
        context.rely("fight")
        if job.fight:
            raise Refusal("Nobody can rest in a fight. End it first.")
        notes = []
        for number, member in members.items():
            reliance.on_sheet(context, number, *reliance.RESTORED)
            sheet = member.sheet
            if health.is_dying(sheet):
                raise Refusal(f"{sheet.name} is dying. Stabilise or heal them before resting.")
            member.rest, member.failures_before = self.length, None
            hours = f" ({sheet.race.rest_hours} hours)" if self.length == "short" else ""
            notes.append(f"{sheet.name}{hours}: {rested(sheet, self.length, fed=not self.unfed)}.")
        text = "A night's rest." if self.length == "short" else "A week of rest."
        verdict = f"{self.length.capitalize()} rest."
        context.say(f"{text} Stress stays as it is.", verdict=verdict, tone="good", notes=notes)


class SpendHitDie(Deed):
    op = "job.spend_hit_die"
    die: Key

    def do(self, act: Act) -> None:
        act.context.rely("members", self.character, "rest")
        if not act.member.rest:
            act.forbid("Hit dice are spent during a rest. Ask the GM for one.")
        reminder = supplies_reminder(act.job) if act.numbers.bloodied(act.sheet.hp) else []
        act.tell([rests.spend_hit_die(act.sheet, self.die, act.context.dice), *reminder])


class Stargaze(Deed):
    """The Observatory's benefit: this short rest restores burnout in full."""

    op = "job.stargaze"

    def do(self, act: Act) -> None:
        if not act.member.observatory_rests or act.member.rest != "short":
            raise Refusal("That takes a short rest, and a reading from the Observatory.")
        if act.sheet.burnout == RESTED:
            raise Refusal(f"{act.name}'s burnout die is already a {RESTED}. Keep the reading.")
        act.context.rely("members", self.character, "rest")
        act.member.observatory_rests -= 1
        act.sheet.burnout = RESTED
        act.context.say(f"{act.name} rests by the Observatory's chart: burnout is a {RESTED}.")


class BreakCamp(Deed):
    op = "job.break_camp"
    needs = "alive"

    def do(self, act: Act) -> None:
        if act.member.rest:
            act.member.rest = ""
            act.context.say(f"{act.name} is ready to move on.")


MOVES = (TakeRest, SpendHitDie, Stargaze, BreakCamp)
