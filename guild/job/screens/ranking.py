"""Which of a creature's options to put first."""

from typing import NamedTuple

from guild.fifth_edition.combat import paying
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.vocabulary.words import terms
from guild.job.screens.fighters import death_burst
from guild.job.screens.repertoire import Doer, Repertoire

# Scores are expected damage, except for these, which lift an option over or under all of that.
URGENT, FIRST, NOT_NOW = 2000.0, 1000.0, -1.0
# What scores no more than this is there if wanted, and no reason to prolong a turn.
SPARE = 0.1
# A slot or a charge is worth saving, so what spends one has to be this much better.
_THRIFT = 0.6
# What an effect that helps is worth, in damage.
_HELPING = 2.0
# For what works only on some creatures, such as the undead.
_NICHE = 0.2


class Circumstances(NamedTuple):
    fighting: bool
    has_turn: bool
    ally_down: bool
    bloodied: bool


class Situation(NamedTuple):
    """The circumstances, and all else that a score follows from besides the repertoire."""

    fighting: bool
    has_turn: bool
    ally_down: bool
    bloodied: bool
    # It has used its action; and it could still attack.
    acted: bool
    may_attack: bool
    # The keys of the entries whose effects it has, or is concentrating on.
    under: frozenset[str]


def situation(doer: Doer, around: Circumstances) -> Situation:
    stored = doer.creature.stored
    acted, attacks = stored.used.get("action", 0) > 0, paying.attacks_left(doer.creature) > 0
    under = frozenset(each.entry for each in stored.lasting.values())
    return Situation(*around, acted, attacks, under)


def is_free(option: Option) -> bool:
    """Whether it can be used again and again."""
    return not (paying.takes_slot(option) or option.pool or option.consumes)


def out_of_time(doer: Doer, option: Option, now: Situation) -> bool:
    return now.has_turn and paying.time_spent(doer.creature, option)


def _frees(creature: Creature, option: Option) -> bool:
    """Standing up and escaping come before anything else."""
    action, held = option.action, creature.conditions
    cures = action.aim == "self" and not held.isdisjoint(action.cures)
    return cures or bool(option.granted_by and action.contest)


def _prepares(option: Option) -> bool:
    """Such as Rage: it costs no action, and adds to the damage of the attacks that follow."""
    effect = option.action.effect
    adds = effect and any(each.when.startswith("damage") and each.add for each in effect.modifiers)
    return bool(adds) and option.kind == "feature" and option.time == "bonus"


def score(repertoire: Repertoire, option: Option, now: Situation) -> float:
    """Above 0, it may be among the first few."""
    action, creature = option.action, repertoire.creature
    if _frees(creature, option):
        return URGENT + (option.time == "free")
    if option.name == death_burst(creature):
        return FIRST
    # It is offered when its moment comes.
    if option.time == "reaction" and option.price.trigger:
        return 0
    if now.fighting and now.has_turn == (option.time in ("legendary", "reaction")):
        # Out of turn, a melee weapon is still wanted, for an opportunity attack.
        swing = action.attack == "melee" and option.time == "action" and not option.spell
        return repertoire.worth(option).harm / 100 if swing and not now.has_turn else 0
    if option.time in ("long", "legendary") and not (now.fighting and option.time == "legendary"):
        return 0
    found = repertoire.worth(option)
    if now.ally_down and action.aim == "ally" and (found.healing or action.does == "stabilise"):
        return FIRST + 1 + bool(found.healing) + (option.time == "bonus")
    if found.healing and action.aim != "foe":
        return found.healing if now.bloodied else SPARE
    if action.cures and not (found.harm or action.effect):
        return 0
    # Such as throwing a caught arrow back: it waits for something that only the table sees.
    if option.time == "free" and option.action.attack and not creature.is_foe:
        return 0
    if option.kind == "basic" or (option.entry_key in now.under and not option.granted_by):
        return found.harm if is_free(option) and option.kind != "basic" else 0
    if _prepares(option) and now.has_turn:
        return FIRST
    if "action" in action.restores:
        return FIRST if now.acted else 0
    # What is free and only helps is a preparation, and of no use once the action is spent.
    if option.time == "free" and not (found.harm or now.may_attack):
        return 0
    helps = (action.resolved or option.price.changes) and option.time != "reaction"
    worth = found.harm or _HELPING * bool(helps)
    if option.kind == "weapon" and option.time == "action":
        worth *= max(1, creature.rules.about("attacks").least)
    worth *= _NICHE if any(term.wanted for term in terms(action.when)) else 1
    # A monster has no later fight to save anything for.
    worth *= 1 if is_free(option) or creature.is_foe else _THRIFT
    return max(worth, SPARE * (option.kind in ("monster", "effect")))
