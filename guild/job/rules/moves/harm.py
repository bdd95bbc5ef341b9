"""Damage, healing and stress."""

from collections.abc import Collection
from typing import Literal

from pydantic import Field

from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import count, listing
from guild.fifth_edition import health, stress
from guild.fifth_edition.health import Blow
from guild.fifth_edition.srd import Tier
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import Amount, GroupMove, Key
from guild.job.rules.moves.foes import chosen_foes, wound_foes
from guild.job.rules.state import Job, Member


def strike(job: Job, context: MoveContext, character: int, blow: Blow) -> list[str]:
    member = job.members[character]
    reliance.on_blow(context, character, member.sheet, blow)
    member.rest, member.failures_before = "", None
    return health.hurt(member.sheet, blow, context.dice, job.tables)


def restore_hp(job: Job, context: MoveContext, character: int, amount: int) -> str:
    member = job.members[character]
    reliance.on_sheet(context, character, "hp")
    gained = health.heal(member.sheet, amount)
    member.failures_before = None
    return f"{member.sheet.name} regains {count(gained, 'hit point')}."


def _grave_verdict(members: Collection[Member]) -> str:
    """The verdict, if something grave has befallen any of them."""
    fates = {member.sheet.fate for member in members}
    if fates != {"alive"} and fates:
        return "Dead." if "dead" in fates else "Breakdown."
    return "Down." if any(member.sheet.hp == 0 for member in members) else ""


How = Literal["critical", "violent", "no-attack", "temporary", "rolled"]


class PadMove(GroupMove):
    """Damage, healing and stress share one pad on screen, so each takes all of its fields."""

    foes: list[Key] = Field(default_factory=list, max_length=50)
    amount: Amount | None = None
    tier: Tier | None = None
    how: list[How] = Field(default_factory=list, max_length=5)

    def members(self, job: Job, context: MoveContext) -> dict[int, Member]:
        only_foes = self.foes and not (self.characters or self.everyone)
        return {} if only_foes else self.chosen(job, context)

    def size(self, context: MoveContext) -> int:
        if self.tier:
            return stress.amount_of(self.tier, context.dice if "rolled" in self.how else None)
        if self.amount is None:
            raise Refusal("Tap a number, or type the amount first.")
        return self.amount


class Damage(PadMove):
    op = "job.damage"

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.affecting(job, context):
            members, foes = self.members(job, context), chosen_foes(job, context, self.foes)
            how = self.how
            blow = Blow(
                self.size(context), "no-attack" not in how, "critical" in how, "violent" in how
            )
            notes = [note for number in members for note in strike(job, context, number, blow)]
            felled, names, audience = wound_foes(foes, blow.amount, members.values(), context)
            kind = "damage from a critical hit" if blow.critical else "damage"
            text = (
                f"{listing(names)} {'takes' if len(names) == 1 else 'take'} {blow.amount} {kind}."
            )
            verdict = _grave_verdict(members.values())
            context.say(text, verdict=verdict, tone="bad", notes=notes + felled, audience=audience)


class Heal(PadMove):
    op = "job.heal"

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.affecting(job, context):
            amount = self.size(context)
            if "temporary" in self.how:
                sheets = {
                    number: member.sheet for number, member in self.chosen(job, context).items()
                }
                for number, sheet in sheets.items():
                    reliance.on_sheet(context, number, "temporary_hp")
                    sheet.temporary_hp = max(sheet.temporary_hp, amount)
                names = [sheet.name for sheet in sheets.values()]
                context.say(
                    f"{count(amount, 'temporary hit point')} for {listing(names)}.", tone="good"
                )
                return
            members, foes = self.members(job, context), chosen_foes(job, context, self.foes)
            _, names, audience = wound_foes(foes, -amount, members.values(), context)
            notes = [restore_hp(job, context, number, amount) for number in members]
            text = notes.pop() if len(names) == len(notes) == 1 else ""
            text = text or f"{amount} healing for {listing(names)}."
            context.say(text, tone="good", notes=notes, audience=audience)


class StressMove(PadMove):
    def stressed(self, job: Job, context: MoveContext) -> list[Member]:
        members = self.chosen(job, context)
        for number in members:
            reliance.on_sheet(context, number, *reliance.STRESS)
        return list(members.values())


class Stress(StressMove):
    op = "job.stress"

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.affecting(job, context):
            members, amount = self.stressed(job, context), self.size(context)
            notes = [
                n for m in members for n in stress.gain(m.sheet, amount, context.dice, job.tables)
            ]
            names = listing(member.sheet.name for member in members)
            text = f"{names} {'gains' if len(members) == 1 else 'gain'} {amount} stress."
            gone = [member for member in members if member.sheet.fate != "alive"]
            verdict = _grave_verdict(gone) or ("Under strain." if notes else "")
            context.say(text, verdict=verdict, tone="bad", notes=notes)


class Relieve(StressMove):
    op = "job.relieve"

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.affecting(job, context):
            members, amount = self.stressed(job, context), self.size(context)
            lines = [
                f"{m.sheet.name} loses {stress.relieve(m.sheet, amount)} stress." for m in members
            ]
            context.say(" ".join(lines), tone="good")


MOVES = (Damage, Heal, Stress, Relieve)
