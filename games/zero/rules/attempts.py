"""What a plan comes to: the dice, the difficulty and the cost. Odds and rolls both start here."""

from typing import NamedTuple

from games.engine.refusal import Refusal
from games.zero.rules import magic
from games.zero.rules.state import Boss, Character, Plan, Spell, Zero


class Attempt(NamedTuple):
    dice: int
    # The traits and perks that make the pool.
    using: tuple[str, ...]
    # None in a contest.
    difficulty: int | None
    spell: Spell | None
    boss: Boss | None


def contesting(state: Zero, seat: int) -> bool:
    return state.contest is not None and state.contest.stars.get(seat, 0) is None


def boss_for(state: Zero, character: Character) -> Boss | None:
    """The boss that a character's next roll could hit."""
    fighting = character.role != "enemy" and not contesting(state, character.seat)
    return state.boss if fighting and state.boss and state.boss.left else None


def drawbacks(character: Character) -> list[int]:
    return sorted(number for number, perk in character.perks.items() if perk.dice < 0)


def plan_of(state: Zero, character: Character) -> Plan:
    """What is ticked, less whatever has since gone. At first, the best trait and any drawbacks."""
    plan, after = state.plans.get(character.seat), state.after(character.seat)
    if plan is None or plan.after != after:
        boss = boss_for(state, character)
        hard = boss is not None and boss.hard
        trait, perks = character.best_trait, drawbacks(character)
        return Plan(after=after, trait=trait, perks=perks, hard=hard, at_boss=boss is not None)
    ticked = {*plan.perks, *drawbacks(character)}.difference(plan.waived)
    spell = character.spells.get(plan.spell)
    still = {
        "perks": sorted(ticked & character.perks.keys()),
        "power": min(plan.power, most_stars(state, character)),
        "spell": plan.spell if spell and magic.price(state, spell) is not None else 0,
    }
    return plan.model_copy(update=still)


def most_stars(state: Zero, character: Character) -> int:
    return character.power if state.several_points else min(1, character.power)


def attempt(state: Zero, character: Character, plan: Plan) -> Attempt:
    if not character.perks.keys() >= set(plan.perks):
        raise Refusal("One of those perks has ended. Check the roll and try again.")
    perks = [character.perks[number] for number in sorted(set(plan.perks))]
    bonus = [character.bonus[at] for at in sorted(set(plan.bonus))]
    dice = character.traits[plan.trait] + len(bonus) + sum(perk.dice for perk in perks)
    difficulty = 2 if plan.hard and not plan.helped else 1
    return Attempt(
        max(1, dice),
        (plan.trait.title(), *bonus, *(perk.label for perk in perks)),
        None if contesting(state, character.seat) else difficulty,
        magic.known(character, plan.spell) if plan.spell else None,
        boss_for(state, character) if plan.at_boss else None,
    )
