"""Attacks, spells, features and items, whoever uses them; and reactions and rulings afterwards."""

from typing import Literal

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from guild.fifth_edition.combat import lasting, resolver, verdicts
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.scene import Scene, Use, called, refuse
from guild.fifth_edition.combat.stored import RULINGS, Amendments, LongKey, Offer, Order, Reaction
from guild.job.rules import resolving, scenes
from guild.job.rules.moves import reliance
from guild.job.rules.moves.actor import Actor
from guild.job.rules.moves.base import JobMove, Key, Number, controlled, controls
from guild.job.rules.moves.falls import recording_falls
from guild.job.rules.moves.harm import grave_verdict
from guild.job.rules.moves.journal import add_notes
from guild.job.rules.resolving import Resolved
from guild.job.rules.state import Job, Member, knows_foe

Ruling = Literal[
    "hit", "miss", "critical", "saved", "failed", "spared", "as-rolled",
    "advantage", "disadvantage", "straight", "half-cover", "most-cover", "no-cover",
]  # fmt: skip
RULED = {
    "hit": "a hit",
    "miss": "a miss",
    "critical": "a critical hit",
    "saved": "a success",
    "failed": "a failure",
    "spared": "no effect",
    "as-rolled": "as it was rolled",
    "advantage": "advantage",
    "disadvantage": "disadvantage",
    "straight": "one die",
    "half-cover": "half cover",
    "most-cover": "three-quarters cover",
    "no-cover": "no cover",
}


def member_of(job: Job, key: str) -> Member | None:
    is_a_number = key.isdecimal() and str(int(key)) == key
    return job.members.get(int(key)) if is_a_number else None


def commands(job: Job, viewer: Viewer, key: str) -> bool:
    """Whether this viewer acts for the creature: their own character or, for the GM, anyone."""
    if member := member_of(job, key):
        return controls(viewer, member)
    return viewer.is_gm and key in job.foes and knows_foe(job.foes[key], viewer.reader)


def check_present(job: Job, context: MoveContext, keys: list[str]) -> None:
    for key in keys:
        foe = job.foes.get(key)
        if not (member_of(job, key) or (foe and knows_foe(foe, context.sender))):
            raise Refusal("Somebody whom you chose has left the fight. Choose again.")


def check_commanded(job: Job, context: MoveContext, keys: list[str]) -> None:
    check_present(job, context, keys)
    for key in keys:
        if not commands(job, context.viewer, key):
            if key in job.foes:
                raise Refusal("Only the GM runs the foes.")
            controlled(job, context, int(key))


class Act(Resolved, Order):
    op = "job.act"
    who = Who.ANYONE

    def resolve(self, job: Job, context: MoveContext, scene: Scene) -> None:
        check_commanded(job, context, self.by)
        check_present(job, context, self.targets)
        member = member_of(job, self.by[0])
        if len({*self.by}) > 1 and any(member_of(job, key) for key in self.by):
            raise Refusal("Only foes act together. Choose one character.")
        actor = Actor(job, context, int(self.by[0]), member) if member else None
        waiting = {(c.key, k) for c in scene.creatures.values() for k in _until_a_turn(scene, c)}
        with recording_falls(job, context):
            if actor:
                actor.check_able("awake")
            scene.forbid = (lambda _, *why: actor.forbid(*why)) if actor else refuse
            use = resolver.perform(scene, self)
            # Outside a fight no turn comes, so what waits for one lasts through the next action.
            for holder, key in sorted(waiting):
                creature = scene.creatures[holder]
                lasting.end(scene, creature, key, scene.line(f"lapse:{key}", creature, creature))
            self._tell(job, context, scene, use)
        reliance.on_scene(job, context, scene, use)
        for each in job.members.values():
            if each.dealt:
                each.dealt = None
        if actor and not self.targets and (damage := sum(line.damage for line in scene.lines)):
            actor.member.dealt = (context.number, damage)
        if actor and actor.overruled:
            actor.member.excused = False
            add_notes(context, *dict.fromkeys(actor.overruled))

    def _tell(self, job: Job, context: MoveContext, scene: Scene, use: Use) -> None:
        actors = [scene.creatures[key] for key in self.by]
        named = (*self.targets, *scene.amendments.also)
        targets = [scene.creatures[key] for key in named if key in scene.creatures]
        targets = [] if use.option.action.aim == "self" else targets
        lines = scenes.seen(scene)
        verdict, tone = verdicts.verdict(scene, use, lines)
        hurt = [m for line in lines if line.damage and (m := member_of(job, line.on))]
        unseen = not lines and all(each.hidden for each in (*actors, *targets))
        context.say(
            verdicts.text(use, actors, targets),
            verdict=f"{verdict} {grave_verdict(hurt)}".strip(),
            tone=tone,
            notes=[line.text for line in lines],
            audience=[context.sender] if unseen else None,
            concerns=scenes.concerned(job, scene),
        )


def _until_a_turn(scene: Scene, creature: Creature) -> list[str]:
    held = creature.stored.lasting.items()
    return [] if scene.turn else [key for key, each in held if each.turn_of]


def _open(job: Job, context: MoveContext, entry: int, by: str) -> list[Offer]:
    check_commanded(job, context, [by])
    return [o for number, o in resolving.open_offers(job) if number == entry and o.by == by]


class React(JobMove, Reaction):
    op = "job.react"
    who = Who.ANYONE
    entry: Number

    def apply(self, job: Job, context: MoveContext) -> None:
        offer = Offer(line=self.line, by=self.by, option=self.option)
        if offer not in _open(job, context, self.entry, self.by):
            raise Refusal("Too late: that chance has passed. Nothing was spent.")
        taken = Reaction.model_validate(self.model_dump(include=set(Reaction.model_fields)))
        resolving.amend(job, context, self.entry, "", lambda said: said.reactions.append(taken))
        start = f"{self.line}>{self.by}:"
        lines = job.recent[self.entry].lines if self.entry in job.recent else ()
        used = (line for line in lines if line.id.startswith(start))
        line = next(used, None)
        if line is None or context.report is None:
            raise Refusal("That can no longer be done. Nothing was spent.")
        notes = tuple(note for note in context.report.notes if note != line.text)
        context.report = context.report._replace(text=line.text, notes=notes)


class Decline(JobMove):
    """Put away a creature's offers, up to an entry."""

    op = "job.decline"
    who = Who.ANYONE
    entry: Number
    by: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        for number in [number for number in job.recent if number <= self.entry]:
            if offers := _open(job, context, number, self.by):
                resolving.decline(job, number, offers)


class Rule(JobMove):
    """Change one line's outcome, advantage or cover. The dice stay as they fell."""

    op = "job.rule"
    entry: Number
    line: LongKey
    ruling: Ruling

    def apply(self, job: Job, context: MoveContext) -> None:
        lines = job.recent[self.entry].lines if self.entry in job.recent else ()
        line = next((each for each in lines if each.id == self.line), None)
        if line is None:
            raise Refusal("Too late: that roll is past changing. Put it right by hand.")
        check_present(job, context, [key for key in (line.by, line.on) if key])
        row = next(row for row in RULINGS if self.ruling in row)

        def rule(said: Amendments) -> None:
            kept = [each for each in said.rulings.get(self.line, ()) if each not in row]
            said.rulings[self.line] = [*kept, self.ruling]

        on = scenes.creatures_of(job).get(line.on)
        text = f"The GM rules{f' for {called(on)}' if on else ''}: {RULED[self.ruling]}."
        resolving.amend(job, context, self.entry, text, rule)


class AddTarget(JobMove):
    """Somebody else turns out to have been in the area."""

    op = "job.add_target"
    entry: Number
    target: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        check_present(job, context, [self.target])
        name = called(scenes.creatures_of(job)[self.target])
        text = f"The GM rules that it catches {name} too."
        resolving.amend(job, context, self.entry, text, lambda said: said.also.append(self.target))


MOVES = (Act, React, Decline, Rule, AddTarget)
