"""Characters and foes as the order shows them, each worked out again only when it changes."""

from typing import Literal, NamedTuple

from games.engine.memo import memoised
from guild.fifth_edition import effects
from guild.fifth_edition.combat import paying
from guild.fifth_edition.combat.creatures import Enemy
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


def effect_name(held: Lasting) -> str:
    return f"Concentrating: {held.name}" if held.step is None else held.name


def marks(stored: Sheet | Foe) -> tuple[str, ...]:
    """Its conditions and effects, without the conditions that merely come with others."""
    brought = (key for each in effects.running(stored.lasting) for key in each.effect.conditions)
    conditions = (key.capitalize() for key in sorted({*stored.conditions, *brought}))
    return tuple(dict.fromkeys((*conditions, *sorted(map(effect_name, stored.lasting.values())))))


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
    numbers = FoeNumbers(foe.hp, enemy.max_hp, foe.temporary_hp, enemy.ac, left, legendary)
    return FoeViews(public, public._replace(numbers=numbers))
