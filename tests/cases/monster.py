"""A stat block's figures, by its name."""

from functools import cache

from guild.fifth_edition import library
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.entries import Monster


@cache
def _by_name():
    return {monster.name: monster for _, monster in library.every("monster", Monster)}


def _attack(action):
    kind, damage = next(iter(action.damage.items()))
    return {
        "to_hit": formulas.number(action.to_hit, {}),
        "damage": str(formulas.amount(damage, {})).replace("−", "-"),
        "type": kind,
    }


def answer(given):
    monster = _by_name()[given["name"]]
    attacks = [action for action in monster.actions if action.attack and action.damage]
    return {
        "ac": monster.ac,
        "hp": monster.hp,
        "cr": monster.cr,
        "scores": list(monster.scores),
        "attacks": {action.name: _attack(action) for action in attacks},
    }
