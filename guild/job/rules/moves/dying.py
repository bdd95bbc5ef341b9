"""Death saves, leaving play and last words."""

from collections.abc import Mapping
from typing import Literal

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.reports import Tone
from games.engine.text import OptionalLine, OptionalName
from guild.fifth_edition import health, story
from guild.fifth_edition.checks import Edge, Test
from guild.fifth_edition.combat import saves
from guild.fifth_edition.combat.saves import Threat
from guild.fifth_edition.combat.scene import Scene, say
from guild.fifth_edition.model import Sheet
from guild.job.rules import scenes
from guild.job.rules.moves import reliance
from guild.job.rules.moves.actor import Actor
from guild.job.rules.moves.base import CharacterMove
from guild.job.rules.resolving import Resolved
from guild.job.rules.state import Job, Member


def _death_save(actor: Actor, scene: Scene, text: str, edge: Edge = "") -> None:
    hero, before = scene.creatures[str(actor.character)], actor.sheet.death_failures
    threat = Threat(health.DEATH_SAVE_DC, {"death"}, edge=edge, bare=True)
    line = scene.line("death", hero, hero)
    rolled, passed, _ = saves.roll(scene, line, hero, Test("save", "con"), threat)
    reliance.on_sheet(actor.context, actor.character, *reliance.NUMBERS)
    ruled = passed != rolled.reaches(health.DEATH_SAVE_DC)
    passed = passed and (ruled or rolled.natural > 1)
    face, bonus = (health.DEATH_SAVE_DC - (not passed), 0) if ruled else rolled[:2]
    notes = [*scenes.notes(scene), *rolled.notes, *health.death_save(actor.sheet, face, bonus)]
    say(line, "", f"{text}: {rolled.sum}.")
    actor.member.failures_before = None if passed else before
    outcome: tuple[str, Tone] = ("Success.", "good") if passed else ("Failure.", "bad")
    verdict = "Dead." if actor.sheet.fate == "dead" else outcome[0]
    actor.context.say(f"{text}: {rolled.sum}.", verdict=verdict, tone=outcome[1], notes=notes)


def death_save_error(sheet: Sheet) -> str | None:
    if health.is_dying(sheet):
        return None
    return f"{sheet.name} is not dying, so there is no death save to make."


class DeathSave(Resolved, CharacterMove):
    op = "job.death_save"
    needs = "alive"
    edge: Edge = ""

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        with self.acting(job, context) as actor:
            if reason := death_save_error(actor.sheet):
                raise Refusal(reason)
            reliance.on_sheet(context, actor.character, *reliance.DYING)
            _death_save(actor, scene, f"{actor.name}'s death save", self.edge)


def legend_error(job: Job, member: Member) -> str | None:
    if job.legend_rerolls and member.failures_before is not None and not member.sheet.stable:
        return None
    return "The Hall of Legends rerolls one death save a job, just after it fails."


class InvokeLegend(Resolved, CharacterMove):
    """The Hall of Legends: name a fallen member, and reroll a death save that has just failed."""

    op = "job.invoke_legend"
    needs = "nothing"
    legend: OptionalName = ""

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        with self.acting(job, context) as actor:
            if reason := legend_error(job, actor.member):
                raise Refusal(reason)
            job.legend_rerolls -= 1
            context.rely("members", actor.character, "failures_before")
            actor.sheet.fate, actor.sheet.death_failures = (
                "alive",
                actor.member.failures_before or 0,
            )
            legend = self.legend or "the fallen"
            _death_save(actor, scene, f"{actor.name} calls on {legend} and rolls again")


class SetFate(CharacterMove):
    op = "job.set_fate"
    who = Who.GM
    needs = "nothing"
    fate: Literal["alive", "dead", "retired"]

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if self.fate == actor.sheet.fate:
                return
            actor.member.failures_before = actor.member.fell = None
            if self.fate == "dead":
                context.say(health.die(actor.sheet)[0], verdict="Dead.", tone="bad")
            elif self.fate == "retired":
                actor.sheet.fate = "retired"
                context.say(f"{actor.name} can go on no longer.", verdict="Retired.", tone="mixed")
            else:
                reliance.on_sheet(context, actor.character, *reliance.NUMBERS)
                health.revive(actor.sheet)
                actor.member.last_words = ""
                context.say(
                    f"The GM brings {actor.name} back.", verdict="Back in play.", tone="good"
                )


class WriteLastWords(CharacterMove):
    """Saved as they are typed, so that they go home even if the party leaves in mid-sentence."""

    op = "job.write_last_words"
    needs = "nothing"
    words: OptionalLine

    def stored(self, state: Job, context: MoveContext) -> Mapping[str, object]:
        return {"words": state.member(self.character).last_words}

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            self._save_words(actor)

    def _save_words(self, actor: Actor) -> None:
        if reason := story.last_words_error(actor.sheet):
            raise Refusal(reason)
        actor.rely("fate")
        actor.member.last_words = self.words


class LastWords(WriteLastWords):
    op = "job.last_words"
    timeless = True

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            self._save_words(actor)
            context.rely("members", actor.character, "last_words")
            said = f"{actor.name}'s last words: “{self.words}”"
            context.say(said if self.words else f"{actor.name} goes without a word.", tone="speech")


MOVES = (DeathSave, InvokeLegend, SetFate, WriteLastWords, LastWords)
