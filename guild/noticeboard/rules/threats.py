"""What a stat block can do to a character: each turn, on average, and with its worst blow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.combat import options, paying
from guild.fifth_edition.combat.creatures import Enemy
from guild.fifth_edition.combat.forecast import parts_of
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import Step
from guild.fifth_edition.vocabulary.entries import Monster
from guild.fifth_edition.vocabulary.formulas import Amount
from guild.fifth_edition.vocabulary.words import subjects

# The conditions that cost a character their turns.
_DISABLING = {"paralyzed", "stunned", "petrified", "unconscious", "incapacitated"}
_NOTHING = Amount()


class Hit(NamedTuple):
    """One step of an action."""

    name: str
    damage: Amount
    to_hit: int | None = None
    dc: int | None = None
    half: bool = False
    area: bool = False
    # It needs the roll before it to have landed.
    follows: bool = False
    disables: bool = False
    # It kills whoever has at most so many hit points.
    slays: int = 0
    # Only somebody who is prone, held or the like can be its target.
    needs_an_opening: bool = False


Turn = tuple[Hit, ...]


@dataclass(frozen=True, eq=False)
class Threat:
    """There is one for each stat block, so it is hashed by identity, which is quick."""

    name: str
    rating: float
    hp: int
    ac: int
    initiative: int
    # What it can do every turn; and what it can do so many times in a fight.
    usual: tuple[Turn, ...] = ()
    limited: tuple[tuple[Turn, float], ...] = ()
    # Each with how often it can be taken in a round.
    legendary: tuple[tuple[Turn, int], ...] = ()
    # What surprise, a charge or an ally can add to a weapon's damage.
    extra: Amount = _NOTHING
    # The share of an ordinary weapon's damage that it takes.
    softness: float = 1

    @property
    def turns(self) -> Iterator[Turn]:
        yield from self.usual
        yield from (turn for turn, _ in (*self.limited, *self.legendary))


def needs_an_opening(step: Step) -> bool:
    return any(word.startswith(("target-", "dying")) for word in step.when.split())


def _hits(enemy: Enemy, whole: Option) -> Iterator[Hit]:
    for option in parts_of(enemy, whole):
        values, action = paying.values(enemy, option), option.action
        for _ in range(max(1, formulas.number(action.repeats, values))):
            for step in (each for each in action.steps if each.on == "target"):
                damage = Amount()
                for formula in step.damage.values():
                    damage = damage.joined(formulas.amount(formula, values))
                conditions = {*step.conditions, *(step.effect.conditions if step.effect else ())}
                limit = formulas.number(step.hp_at_most, values) or formulas.LARGEST
                yield Hit(
                    option.name,
                    damage,
                    formulas.number(step.to_hit, values) if step.attack else None,
                    formulas.number(step.dc, values) if step.save else None,
                    step.half,
                    area=action.targets == "0",
                    follows=step is not action and step.needs != "always",
                    disables=step.needs == "landed" and bool(conditions & _DISABLING),
                    slays=limit * (step.does == "kill"),
                    needs_an_opening=needs_an_opening(step),
                )


def _uses(enemy: Enemy, option: Option) -> float | None:
    """In a fight of a few rounds. None is as often as it likes."""
    if option.slotted and option.spell:
        level = option.spell.level
        return sum(n for slot, n in enemy.spell_slots.items() if int(slot) >= level)
    if option.pool is None or option.pool.recharge == "turn":
        return None
    return {"4-6": 2.0, "5-6": 1.7, "6": 1.3}.get(option.pool.recharge, option.pool.most)


def _extra(monster: Monster) -> Amount:
    riders = [each for action in monster.actions if action.automatic for each in action.changes]
    traits = [each for trait in monster.traits for each in trait.modifiers]
    found = Amount()
    for modifier in (*riders, *traits):
        if modifier.add and "damage" in subjects(modifier.when):
            found = found.joined(formulas.amount(modifier.add, {}))
    return found


def _softness(enemy: Enemy) -> float:
    """Spells and magic weapons still get through, so neither defence counts in full."""
    found = enemy.rules.about("taken", {"slashing", "weapon", "melee"})
    return 0.45 if found.doing("immune") else 0.7 if found.doing("resist") else 1


@lru_cache(maxsize=512)
def _threat(key: str, homebrew: tuple[tuple[str, str], ...]) -> Threat | None:
    foe = Foe(name="", hp=2, max_hp=2, initiative=0, keeper=0, monster=key, homebrew=dict(homebrew))
    enemy = Enemy("", foe)
    if (monster := enemy.monster) is None:
        return None
    usual, limited, legendary = [], [], []
    for option in options.options(enemy):
        if option.kind == "basic" or option.action.aim != "foe" or option.trigger:
            continue
        turn = tuple(_hits(enemy, option))
        if option.time == "legendary":
            legendary.append((turn, monster.legendary // max(1, paying.cost(enemy, option))))
        elif (uses := _uses(enemy, option)) is None:
            usual.append(turn)
        else:
            limited.append((turn, uses))
    return Threat(
        *(monster.name, monster.cr, monster.hp, monster.ac, enemy.modifiers["dex"]),
        *(tuple(usual), tuple(limited), tuple(legendary)),
        _extra(monster),
        _softness(enemy),
    )


def threat_of(key: str, homebrew: Mapping[str, str] = library.NONE) -> Threat | None:
    """None if there is no such stat block."""
    return _threat(key, tuple(library.needed_by(key, homebrew).items()))
