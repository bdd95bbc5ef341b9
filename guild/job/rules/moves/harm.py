"""Damage, healing, stress and dying."""

from collections.abc import Collection, Mapping
from typing import Literal

from pydantic import Field

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.reports import Tone
from games.engine.text import OptionalLine, OptionalName, count, listing
from guild.fifth_edition import health, stress
from guild.fifth_edition.health import Blow
from guild.fifth_edition.srd import Tier
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import Act, Amount, Deed, GroupMove, Key
from guild.job.rules.moves.foes import chosen_foes, wound_foes
from guild.job.rules.state import Job, Member


def strike(job: Job, context: MoveContext, character: int, blow: Blow) -> list[str]:
    member = job.members[character]
    reliance.on_blow(context, character, member.sheet, blow)
    member.rest, member.failures_before = "", None
    return health.hurt(member.sheet, blow, context.dice, job.tables)


def mend(job: Job, context: MoveContext, character: int, amount: int) -> str:
    member = job.members[character]
    reliance.on_sheet(context, character, "hp")
    gained = health.heal(member.sheet, amount)
    member.failures_before = None
    return f"{member.sheet.name} regains {count(gained, 'hit point')}."


def _gravity(members: Collection[Member]) -> str:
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

    def make(self, job: Job, context: MoveContext) -> None:
        members, foes = self.members(job, context), chosen_foes(job, context, self.foes)
        how = self.how
        blow = Blow(self.size(context), "no-attack" not in how, "critical" in how, "violent" in how)
        notes = [note for number in members for note in strike(job, context, number, blow)]
        felled, names, audience = wound_foes(foes, blow.amount, members.values(), context)
        kind = "damage from a critical hit" if blow.critical else "damage"
        text = f"{listing(names)} {'takes' if len(names) == 1 else 'take'} {blow.amount} {kind}."
        verdict = _gravity(members.values())
        context.say(text, verdict=verdict, tone="bad", notes=notes + felled, audience=audience)


class Heal(PadMove):
    op = "job.heal"

    def make(self, job: Job, context: MoveContext) -> None:
        amount = self.size(context)
        if "temporary" in self.how:
            sheets = {number: member.sheet for number, member in self.chosen(job, context).items()}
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
        notes = [mend(job, context, number, amount) for number in members]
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

    def make(self, job: Job, context: MoveContext) -> None:
        members, amount = self.stressed(job, context), self.size(context)
        notes = [n for m in members for n in stress.gain(m.sheet, amount, context.dice, job.tables)]
        names = listing(member.sheet.name for member in members)
        text = f"{names} {'gains' if len(members) == 1 else 'gain'} {amount} stress."
        gone = [member for member in members if member.sheet.fate != "alive"]
        verdict = _gravity(gone) or ("Under strain." if notes else "")
        context.say(text, verdict=verdict, tone="bad", notes=notes)


class Relieve(StressMove):
    op = "job.relieve"

    def make(self, job: Job, context: MoveContext) -> None:
        members, amount = self.stressed(job, context), self.size(context)
        lines = [f"{m.sheet.name} loses {stress.relieve(m.sheet, amount)} stress." for m in members]
        context.say(" ".join(lines), tone="good")


def _death_save(act: Act, text: str) -> None:
    before, face = act.sheet.death_failures, act.context.dice.one(20, "death save").value
    notes = health.death_save(act.sheet, face)
    passed = face >= health.DEATH_SAVE_DC
    act.member.failures_before = None if passed else before
    outcome: tuple[str, Tone] = ("Success.", "good") if passed else ("Failure.", "bad")
    verdict = "Dead." if act.sheet.fate == "dead" else outcome[0]
    act.context.say(f"{text}: {face}.", verdict=verdict, tone=outcome[1], notes=notes)


class DeathSave(Deed):
    op = "job.death_save"
    needs = "alive"

    def do(self, act: Act) -> None:
        if not health.is_dying(act.sheet):
            raise Refusal(f"{act.name} is not dying, so there is no death save to make.")
        reliance.on_sheet(act.context, act.character, *reliance.DYING)
        _death_save(act, f"{act.name}'s death save")


def may_invoke(job: Job, member: Member) -> bool:
    return (
        bool(job.legend_rerolls) and member.failures_before is not None and not member.sheet.stable
    )


class InvokeLegend(Deed):
    """The Hall of Legends: name a fallen member, and reroll a death save that has just failed."""

    op = "job.invoke_legend"
    needs = "nothing"
    legend: OptionalName = ""

    def do(self, act: Act) -> None:
        if not may_invoke(act.job, act.member):
            raise Refusal("The Hall of Legends rerolls one death save a job, just after it fails.")
        act.job.legend_rerolls -= 1
        act.context.rely("members", act.character, "failures_before")
        act.sheet.fate, act.sheet.death_failures = "alive", act.member.failures_before or 0
        _death_save(act, f"{act.name} calls on {self.legend or 'the fallen'} and rolls again")


class SetFate(Deed):
    op = "job.set_fate"
    who = Who.GM
    needs = "nothing"
    fate: Literal["alive", "dead", "retired"]

    def do(self, act: Act) -> None:
        if self.fate == act.sheet.fate:
            return
        act.member.failures_before = act.member.fell = None
        if self.fate == "dead":
            act.context.say(health.die(act.sheet)[0], verdict="Dead.", tone="bad")
        elif self.fate == "retired":
            act.sheet.fate = "retired"
            act.context.say(f"{act.name} can go on no longer.", verdict="Retired.", tone="mixed")
        else:
            reliance.on_sheet(act.context, act.character, *reliance.NUMBERS)
            health.revive(act.sheet)
            act.member.last_words = ""
            act.context.say(f"The GM brings {act.name} back.", verdict="Back in play.", tone="good")


class WriteLastWords(Deed):
    """Saved as they are typed, so that they go home even if the party leaves in mid-sentence."""

    op = "job.write_last_words"
    needs = "nothing"
    words: OptionalLine

    def stored(self, state: Job, context: MoveContext) -> Mapping[str, object]:
        return {"words": state.member(self.character).last_words}

    def do(self, act: Act) -> None:
        if act.sheet.fate == "alive":
            raise Refusal(f"{act.name} is not finished yet.")
        act.rely("fate")
        act.member.last_words = self.words


class LastWords(WriteLastWords):
    op = "job.last_words"
    timeless = True

    def do(self, act: Act) -> None:
        super().do(act)
        act.context.rely("members", act.character, "last_words")
        said = f"{act.name}'s last words: “{self.words}”"
        act.context.say(said if self.words else f"{act.name} goes without a word.", tone="speech")


MOVES = (Damage, Heal, Stress, Relieve, DeathSave, InvokeLegend, SetFate, WriteLastWords, LastWords)
