"""Rests in the field, and what each leaves open afterwards."""

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.dice import Dice
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import listing
from guild.fifth_edition import health, rests
from guild.fifth_edition.model import Rest, Sheet
from guild.fifth_edition.usage import RESTED
from guild.fifth_edition.vocabulary.durations import DAY, HOUR
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import CharacterMove, GroupMove, Key
from guild.job.rules.moves.care import supplies_reminder
from guild.job.rules.moves.effects import pass_time
from guild.job.rules.state import Job, Member

LENGTHS = {"short": 8 * HOUR, "long": 7 * DAY}
_NO_REST = "dying, so stabilise or heal them first"


def rested(sheet: Sheet, length: Rest, dice: Dice | None = None, *, fed: bool = True) -> str:
    """Rest, and say what it did."""
    effects = (
        rests.short_rest(sheet, dice) if length == "short" else rests.long_rest(sheet, fed=fed)
    )
    return listing(effects) or "no change"


def previews(sheet: Sheet) -> tuple[str, str]:
    """What a short rest and a long rest would do, found by resting copies."""
    if health.is_dying(sheet):
        return _NO_REST, _NO_REST
    return rested(_trial(sheet), "short"), rested(_trial(sheet), "long")


def _trial(sheet: Sheet) -> Sheet:
    """A copy of only what a rest changes in place, which is a small part of a sheet."""
    copies = {
        "counters": {key: each.model_copy() for key, each in sheet.counters.items()},
        "wounds": {key: each.model_copy() for key, each in sheet.wounds.items()},
        "items": {k: each.copied() if each.used else each for k, each in sheet.items.items()},
        "used": dict(sheet.used),
        "conditions": dict(sheet.conditions),
        "slots_used": dict(sheet.slots_used),
        "hit_dice_used": dict(sheet.hit_dice_used),
    }
    return sheet.model_copy(update=copies)


class TakeRest(GroupMove):
    op = "job.rest"
    who = Who.GM
    turning_point = "a rest"
    length: Rest
    unfed: bool = False

    @classmethod
    def state_error(cls, state: Job, viewer: Viewer) -> str | None:
        return "Nobody can rest in a fight. End it first." if state.fight else None

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.affecting(job, context):
            members = self.chosen(job, context)
            context.rely("fight")
            notes = pass_time(job, context, LENGTHS[self.length])
            for number, member in members.items():
                reliance.on_sheet(context, number, *reliance.RESTORED)
                sheet = member.sheet
                if health.is_dying(sheet):
                    raise Refusal(f"{sheet.name} is dying. Stabilise or heal them before resting.")
                member.rest, member.failures_before = self.length, None
                hours = f" ({sheet.race.rest_hours} hours)" if self.length == "short" else ""
                gained = rested(sheet, self.length, context.dice, fed=not self.unfed)
                notes.append(f"{sheet.name}{hours}: {gained}.")
            text = "A night's rest." if self.length == "short" else "A week of rest."
            verdict = f"{self.length.capitalize()} rest."
            context.say(f"{text} Stress stays as it is.", verdict=verdict, tone="good", notes=notes)


class SpendHitDie(CharacterMove):
    op = "job.spend_hit_die"
    die: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            context.rely("members", self.character, "rest")
            if not actor.member.rest:
                actor.forbid("Hit dice are spent during a rest.", "Ask the GM for one.")
            reminder = supplies_reminder(job) if actor.numbers.bloodied(actor.sheet.hp) else []
            before = actor.sheet.hp
            text = rests.spend_hit_die(actor.sheet, self.die, context.dice)
            verdict = f"{actor.sheet.hp - before} healed."
            context.say(text, verdict=verdict, tone="good", notes=reminder)


def stargazing_error(member: Member) -> str | None:
    if not member.observatory_rests or member.rest != "short":
        return "That takes a short rest, and a reading from the Observatory."
    if member.sheet.burnout == RESTED:
        return f"{member.sheet.name}'s burnout die is already a {RESTED}. Keep the reading."
    return None


class Stargaze(CharacterMove):
    """The Observatory's benefit: this short rest restores burnout in full."""

    op = "job.stargaze"

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if reason := stargazing_error(actor.member):
                raise Refusal(reason)
            context.rely("members", self.character, "rest")
            actor.member.observatory_rests -= 1
            actor.sheet.burnout = RESTED
            context.say(f"{actor.name} rests by the Observatory's chart: burnout is a {RESTED}.")


class BreakCamp(CharacterMove):
    op = "job.break_camp"
    needs = "alive"

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if actor.member.rest:
                actor.member.rest = ""
                context.say(f"{actor.name} is ready to move on.")


MOVES = (TakeRest, SpendHitDie, Stargaze, BreakCamp)
