"""The parts of the state that moves read without changing, declared for undo.

An earlier entry that wrote such a part can no longer be undone alone, so the paths are narrow.
"""

from games.engine.context import MoveContext
from guild.fifth_edition.checks import Test
from guild.fifth_edition.combat.creatures import Hero
from guild.fifth_edition.combat.scene import Scene, Use
from guild.fifth_edition.health import BREAKING_POINT, Blow
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import PHYSICAL, Numbers
from guild.job.rules.state import Job

# What exhaustion and every worked-out number follow from, as far as a job can change it.
NUMBERS = ("overrides", "afflictions", "fatigue", "wounds", "injuries", "conditions", "lasting")
DYING = ("hp", "stable", "death_successes", "death_failures")
STRESS = ("stress", "snapped", "afflictions")
RESTORED = (
    *("temporary_hp", "hit_dice_used", "slots_used", "burnout", "counters", "used"),
    *("snapped", "relentless_used", "cure_tried", *DYING, *NUMBERS),
)


def on_sheet(context: MoveContext, character: int, *parts: str) -> None:
    for part in parts:
        context.rely("members", character, "sheet", part)


def on_roll(context: MoveContext, character: int, numbers: Numbers, test: Test) -> None:
    """A d20's bonus, and whatever gave it advantage or disadvantage."""
    on_sheet(context, character, *NUMBERS)
    if test.skill:
        context.rely("members", character, "sheet", "skills", test.skill)
    if test.ability in PHYSICAL and numbers.encumbered:
        on_sheet(context, character, "items", "tokens_carried")


def on_blow(context: MoveContext, character: int, sheet: Sheet, blow: Blow) -> None:
    on_sheet(context, character, "temporary_hp", "relentless_used", *DYING)
    if blow.attack and sheet.stress >= BREAKING_POINT:
        on_sheet(context, character, "stress")
    if blow.critical or blow.amount >= sheet.hp:
        on_sheet(context, character, *NUMBERS)


def on_scene(job: Job, context: MoveContext, scene: Scene, use: Use | None = None) -> None:
    """Whatever the resolver read of those in its lines. What it changed is known already."""
    hurt = {line.on for line in scene.lines if line.damage or line.healing}
    for key in {key for line in scene.lines if line.working for key in (line.by, line.on)}:
        if key in job.foes:
            for part in ("hidden", "hp", "ac", "conditions", "lasting"):
                context.rely("foes", key, part)
        elif isinstance(hero := scene.creatures.get(key), Hero):
            on_sheet(context, int(key), "fate", *NUMBERS, *(DYING if key in hurt else ()))
            if key in hurt and hero.stored.stress >= BREAKING_POINT:
                on_sheet(context, int(key), "stress")
            if hero.numbers.encumbered:
                on_sheet(context, int(key), "items", "tokens_carried")
            for item in hero.numbers.outfit.keys:
                context.rely("members", key, "sheet", "items", item, "place")
    if use and not use.by.is_foe:
        on_sheet(context, int(use.by.key), *NUMBERS, *(["burnout"] if use.option.spell else []))
        if use.option.item:
            context.rely("members", use.by.key, "sheet", "items", use.option.item, "place")


def on_loads(context: MoveContext, job: Job) -> None:
    """How full the containers are, which everybody's items decide."""
    for character in job.members:
        on_sheet(context, character, "items")
