"""What a plan comes to: the dice, the difficulty and the cost. Odds and rolls both start here."""

from typing import NamedTuple

from games.engine.refusal import Refusal
from games.zero.rules import magic
from games.zero.rules.state import Character, Contest, Plan, Rolled, Spell, Zero, last_entry


class Conditions(NamedTuple):
    """What bears on everyone's rolls."""

    # None when no boss is standing.
    boss_is_hard: bool | None
    contest: Contest | None
    several_points: bool
    recasting: bool


class Situation(NamedTuple):
    """Everything that a character's next roll depends on."""

    character: Character
    # What has been ticked for it, if anything.
    saved: Plan | None
    contesting: bool
    # None when there is no boss that it could hit.
    boss_is_hard: bool | None
    several_points: bool
    recasting: bool

    @property
    def most_stars(self) -> int:
        """How many stars Power Points could buy."""
        return self.character.power if self.several_points else min(1, self.character.power)


class Attempt(NamedTuple):
    dice: int
    # The traits and perks that make the pool.
    using: tuple[str, ...]
    # None in a contest.
    difficulty: int | None
    spell: Spell | None
    at_boss: bool


def contesting(contest: Contest | None, seat: int) -> bool:
    """Whether a contest is waiting for this seat's roll."""
    return contest is not None and contest.stars.get(seat, 0) is None


def conditions_of(state: Zero) -> Conditions:
    boss_is_hard = state.boss.hard if state.boss and state.boss.left else None
    return Conditions(boss_is_hard, state.contest, state.several_points, state.recasting)


def situation_in(
    conditions: Conditions, character: Character, rolled: Rolled | None, plan: Plan | None
) -> Situation:
    in_contest = contesting(conditions.contest, character.seat)
    return Situation(
        character,
        plan if plan and plan.after == last_entry(character, rolled) else None,
        in_contest,
        None if in_contest or character.role == "enemy" else conditions.boss_is_hard,
        conditions.several_points,
        conditions.recasting,
    )


def situation_of(state: Zero, seat: int) -> Situation:
    rolled, plan = state.rolls.get(seat), state.plans.get(seat)
    return situation_in(conditions_of(state), state.cast[seat], rolled, plan)


def drawbacks(character: Character) -> list[int]:
    return sorted(number for number, perk in character.perks.items() if perk.dice < 0)


def plan_of(situation: Situation) -> Plan:
    """What is ticked, less whatever has since gone. At first, the best trait and any drawbacks."""
    character, plan = situation.character, situation.saved
    if plan is None:
        return Plan(
            after=0,  # Only a plan that is stored can lapse.
            trait=character.best_trait,
            perks=drawbacks(character),
            hard=bool(situation.boss_is_hard),
            at_boss=situation.boss_is_hard is not None,
        )
    ticked = {*plan.perks, *drawbacks(character)}.difference(plan.waived)
    spell = character.spells.get(plan.spell)
    still = {
        "perks": sorted(ticked & character.perks.keys()),
        "power": min(plan.power, situation.most_stars),
        "spell": plan.spell if spell and magic.price(spell, situation.recasting) is not None else 0,
    }
    return plan.model_copy(update=still)


def attempt(situation: Situation, plan: Plan) -> Attempt:
    character = situation.character
    if not character.perks.keys() >= set(plan.perks):
        raise Refusal("One of those perks has ended. Check the roll and try again.")
    perks = [character.perks[number] for number in sorted(set(plan.perks))]
    bonus = [character.bonus[at] for at in sorted(set(plan.bonus))]
    dice = character.traits[plan.trait] + len(bonus) + sum(perk.dice for perk in perks)
    difficulty = 2 if plan.hard and not plan.helped else 1
    return Attempt(
        max(1, dice),
        (plan.trait.title(), *bonus, *(perk.label for perk in perks)),
        None if situation.contesting else difficulty,
        magic.known(character, plan.spell) if plan.spell else None,
        plan.at_boss and situation.boss_is_hard is not None,
    )
