"""Damage, healing and stress."""

from collections.abc import Collection
from typing import Literal

from pydantic import Field

from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import count, listing
from guild.fifth_edition import health, stress
from guild.fifth_edition.combat import harm
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.scene import Scene, called
from guild.fifth_edition.health import Blow
from guild.fifth_edition.srd import Tier
from guild.fifth_edition.vocabulary.words import DamageType
from guild.job.rules import scenes
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import Amount, GroupMove, Key
from guild.job.rules.moves.foes import chosen_foes
from guild.job.rules.resolving import Resolved
from guild.job.rules.state import Job, Member


def restore_hp(job: Job, context: MoveContext, character: int, amount: int) -> str:
    member = job.members[character]
    reliance.on_sheet(context, character, "hp")
    gained = health.heal(member.sheet, amount)
    return f"{member.sheet.name} regains {count(gained, 'hit point')}."


def grave_verdict(members: Collection[Member]) -> str:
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
    # With one, resistances apply.
    type: DamageType | Literal[""] = ""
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


class HitPointsMove(Resolved, PadMove):
    def aimed(self, job: Job, context: MoveContext, scene: Scene) -> list[Creature]:
        chosen_foes(job, context, self.foes)
        keys = (*map(str, self.members(job, context)), *dict.fromkeys(self.foes))
        return [scene.creatures[key] for key in keys]


def _told_of(aimed: list[Creature], context: MoveContext) -> tuple[list[str], list[int] | None]:
    """Everyone whom the entry may name, and its audience if it must be private."""
    shown = [each for each in aimed if not each.hidden]
    return [called(each) for each in shown or aimed], None if shown else [context.sender]


class Damage(HitPointsMove):
    op = "job.damage"

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        with self.affecting(job, context):
            aimed, how = self.aimed(job, context, scene), self.how
            blow = Blow(
                self.size(context), "no-attack" not in how, "critical" in how, "violent" in how
            )
            members = self.members(job, context)
            for number, member in members.items():
                reliance.on_blow(context, number, member.sheet, blow)
                member.rest, member.failures_before = "", None
            words = {"critical"} if blow.critical else set()
            damage = harm.Damage(
                {self.type: blow.amount}, None, words, False, blow.attack, blow.violent
            )
            for each in aimed:
                harm.deal(scene, scene.line(each.key, each, each), each, damage)
            names, audience = _told_of(aimed, context)
            kind = "damage from a critical hit" if blow.critical else "damage"
            verb = "takes" if len(names) == 1 else "take"
            text = f"{listing(names)} {verb} {blow.amount} {kind}."
            if self.type:
                text = f"{blow.amount} {self.type} {kind}, to {listing(names)}."
            lines = scene.lines if audience else scenes.seen(scene)
            context.say(
                text,
                verdict=grave_verdict(members.values()),
                tone="bad",
                notes=[line.text for line in lines if line.text],
                audience=audience,
            )


class Heal(HitPointsMove):
    op = "job.heal"

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        with self.affecting(job, context):
            amount, aimed = self.size(context), self.aimed(job, context, scene)
            names, audience = _told_of(aimed, context)
            temporary = "temporary" in self.how
            for number in self.members(job, context):
                reliance.on_sheet(context, number, "temporary_hp" if temporary else "hp")
            for each in aimed:
                if temporary:
                    each.stored.temporary_hp = max(each.stored.temporary_hp, amount)
                else:
                    harm.heal(scene, scene.line(each.key, each, each), each, amount)
            notes = [line.text for line in scenes.seen(scene) if line.on not in job.foes]
            what = count(amount, "temporary hit point") if temporary else f"{amount} healing"
            text = notes.pop() if len(names) == len(notes) == 1 else f"{what} for {listing(names)}."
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
            verdict = grave_verdict(gone) or ("Under strain." if notes else "")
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
