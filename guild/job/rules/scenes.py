"""A job as the resolver sees it."""

from games.engine.context import MoveContext
from guild.fifth_edition.combat import resolver
from guild.fifth_edition.combat.creatures import Creature, Enemy, Hero
from guild.fifth_edition.combat.kept_dice import KeptDice
from guild.fifth_edition.combat.scene import Scene
from guild.fifth_edition.combat.stored import Line
from guild.job.rules.state import Job, whose_turn


def creatures_of(job: Job) -> dict[str, Creature]:
    """A character's key is their number, as text."""
    party = {str(n): Hero(str(n), member.sheet) for n, member in sorted(job.members.items())}
    return party | {key: Enemy(key, foe) for key, foe in sorted(job.foes.items())}


def scene_of(job: Job, context: MoveContext, dice: KeptDice | None = None) -> Scene:
    def charm(creature: Creature) -> bool:
        member = job.members[int(creature.key)]
        context.rely("members", creature.key, "charms")
        context.rely("members", creature.key, "charm_worn")
        worn = bool(member.charms and member.charm_worn)
        member.charms -= worn
        return worn

    turn = whose_turn(job)
    return Scene(
        creatures_of(job),
        dice or KeptDice(context.dice, {}, knows_all=False),
        job.tables,
        context.number,
        job.clock,
        turn.keys if turn else (),
        resolver.run,
        charm=charm,
    )


def seen(scene: Scene) -> list[Line]:
    """The lines that everyone may read."""
    hidden = {key for key, creature in scene.creatures.items() if creature.hidden}
    return [line for line in scene.lines if line.text and line.on not in hidden]


def notes(scene: Scene) -> list[str]:
    return [line.text for line in seen(scene)]


def concerned(job: Job, scene: Scene) -> set[int]:
    """The seats whose characters it touched, or who could react to it."""
    keys = {line.on for line in seen(scene)} | {offer.by for offer in scene.offers}
    return {member.seat for number, member in job.members.items() if str(number) in keys}
