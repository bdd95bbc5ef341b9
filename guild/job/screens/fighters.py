"""Characters and foes as the order shows them, each worked out again only when it changes."""

from typing import Literal, NamedTuple

from games.engine.memo import memoised
from guild.fifth_edition import effects
from guild.fifth_edition.combat import paying
from guild.fifth_edition.combat.creatures import Creature, Enemy
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.model import Lasting, Sheet


class FoeNumbers(NamedTuple):
    hp: int
    max_hp: int
    temporary_hp: int
    ac: int | None
    # The legendary actions that it could take now, and those that it has in a round.
    legendary_left: int
    legendary: int
    # Once it is down, the name of what it does as it dies.
    burst: str


class FoeView(NamedTuple):
    key: str
    name: str
    # What tells it from the rest of its mob: "2" for Goblin 2.
    label: str
    state: Literal["", "bloodied", "down"]
    marks: tuple[str, ...]
    # Only for its keeper.
    numbers: FoeNumbers | None = None


class FoeViews(NamedTuple):
    public: FoeView
    keepers: FoeView
    numbers: FoeNumbers


def effect_name(held: Lasting) -> str:
    return f"Concentrating: {held.name}" if held.step is None else held.name


def marks(stored: Sheet | Foe) -> tuple[str, ...]:
    """Its conditions and effects, without the conditions that merely come with others."""
    brought = (key for each in effects.running(stored.lasting) for key in each.effect.conditions)
    conditions = (key.capitalize() for key in sorted({*stored.conditions, *brought}))
    return tuple(dict.fromkeys((*conditions, *sorted(map(effect_name, stored.lasting.values())))))


def death_burst(creature: Creature) -> str:
    """A stat block that bursts has a reminder as it drops, and a free action that harms an area."""
    actions = creature.monster.actions if creature.dead and creature.monster else ()
    if not any(each.trigger == "dropped" and each.table for each in actions):
        return ""
    free = (each for each in actions if each.time == "free" and not each.trigger)
    return next((each.name for each in free if each.save and each.damage), "")


def hit_points(creature: Creature) -> tuple[int, int]:
    """What it has, and its maximum: a beast's while it is in that shape, since those go first."""
    shaped = effects.beast(creature.stored.lasting)
    return creature.hp, shaped[1].hp if shaped else creature.max_hp


@memoised
def foe_views(key: str, foe: Foe) -> FoeViews:
    enemy = Enemy(key, foe)
    public = FoeView(
        key,
        foe.name,
        foe.name.removeprefix(foe.mob).strip() or "1",
        "down" if enemy.dead else "bloodied" if enemy.bloodied else "",
        () if enemy.dead else marks(foe),
    )
    legendary = enemy.monster.legendary if enemy.monster else 0
    left = paying.legendary_left(enemy) if legendary and enemy.able else 0
    numbers = FoeNumbers(
        *hit_points(enemy), foe.temporary_hp, enemy.ac, left, legendary, death_burst(enemy)
    )
    return FoeViews(public, public._replace(numbers=numbers), numbers)


@memoised
def every_foe(foes: dict[str, Foe]) -> dict[str, FoeViews]:
    return {key: foe_views(key, foe) for key, foe in sorted(foes.items())}
