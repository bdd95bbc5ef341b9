"""Setting by hand what the resolver keeps: effects, uses, and the passing of time."""

from collections.abc import Iterable

from pydantic import Field

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.text import count
from guild.fifth_edition import pools
from guild.fifth_edition.combat import lasting, options, turns
from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.scene import called
from guild.fifth_edition.combat.stored import LongKey
from guild.fifth_edition.vocabulary.durations import MINUTE
from guild.job.rules import scenes
from guild.job.rules.moves.acting import check_commanded, check_present, commands
from guild.job.rules.moves.base import JobMove, Key
from guild.job.rules.state import Job


class EndEffect(JobMove):
    """By whoever has it, whoever made it, or the GM."""

    op = "job.end_effect"
    who = Who.ANYONE
    creature: Key
    effect: LongKey

    def apply(self, job: Job, context: MoveContext) -> None:
        check_present(job, context, [self.creature])
        scene = scenes.scene_of(job, context)
        holder = scene.creatures[self.creature]
        if (held := holder.stored.lasting.get(self.effect)) is None:
            return
        if not commands(job, context.viewer, held.source):
            check_commanded(job, context, [self.creature])
        lasting.end(scene, holder, self.effect, line := scene.line("ended", holder, holder))
        lasting.sweep(scene)
        notes = [each.text for each in scenes.seen(scene) if each is not line]
        context.say(line.text, notes=notes, audience=[context.sender] if holder.hidden else None)


def pools_of(creature: Creature, known: Iterable[Option] | None = None) -> dict[str, pools.Pool]:
    """By a key that is unique on the creature: an item's pool comes after the item's key.

    `known` are its options, if they have been worked out already.
    """
    found = dict(creature.pools)
    for option in options.options(creature) if known is None else known:
        if option.pool:
            found[f"{option.item} {option.pool.key}".strip()] = option.pool
    return {key: pool for key, pool in found.items() if pool.most and pool.recharge != "turn"}


class SetUses(JobMove):
    op = "job.set_uses"
    who = Who.ANYONE
    creature: Key
    pool: LongKey
    left: int = Field(ge=-1, le=1000)

    def apply(self, job: Job, context: MoveContext) -> None:
        check_commanded(job, context, [self.creature])
        creature = scenes.creatures_of(job)[self.creature]
        pool = pools_of(creature).get(self.pool)
        if pool is None:
            raise Refusal(f"{creature.name} no longer has that.")
        if not 0 <= self.left <= pool.most:
            raise Refusal(f"{pool.name} holds from 0 to {pool.most}.")
        if self.left != pool.left:
            pool.spend(pool.left - self.left)
            text = f"{called(creature)}’s {pool.name}: {self.left} of {pool.most} left."
            context.say(text, audience=None if isinstance(creature, Hero) else [context.sender])


def pass_time(job: Job, context: MoveContext, rounds: int) -> list[str]:
    """Return what ran out. Nothing from before can then be worked out again."""
    job.clock, job.recent = job.clock + rounds, {}
    scene = scenes.scene_of(job, context)
    turns.pass_time(scene)
    return scenes.notes(scene)


class PassTime(JobMove):
    op = "job.pass_time"
    minutes: int = Field(ge=1, le=24 * 60)

    @classmethod
    def state_error(cls, state: Job, viewer: Viewer) -> str | None:
        return "In a fight, time passes by turns. End it first." if state.fight else None

    def apply(self, job: Job, context: MoveContext) -> None:
        context.rely("fight")
        hours, minutes = divmod(self.minutes, 60)
        span = count(self.minutes, "minute") if minutes else count(hours, "hour")
        context.say(f"Time passes: {span}.", notes=pass_time(job, context, self.minutes * MINUTE))


MOVES = (EndEffect, SetUses, PassTime)
