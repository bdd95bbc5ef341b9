"""A spell's level and tags, and the dice of one hit from a slot."""

from functools import cache

from guild.fifth_edition import library
from guild.fifth_edition.modifiers import Prowess
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import slug
from guild.fifth_edition.vocabulary.entries import Spell
from guild.fifth_edition.vocabulary.words import subjects


@cache
def _by_name():
    return {slug(spell.name): spell for _, spell in library.every("spell", Spell)}


def answer(given):
    spell = _by_name()[slug(given["name"])]
    found = {"level": spell.level, "concentration": spell.concentration, "ritual": spell.ritual}
    values = Prowess({}, 0, given["character_level"]).values({"slot": given["slot"]}, None)
    steps = [step for action in spell.actions for step in action.steps]
    added = [each for action in spell.actions for each in action.changes]
    added += [each for step in steps if step.effect for each in step.effect.modifiers]
    dealt = [formula for step in steps for formula in step.damage.values()]
    dealt += [each.add for each in added if each.add and "damage" in subjects(each.when)]
    for formula in dealt + [step.pool for step in steps if step.pool]:
        return found | {"damage": str(formulas.amount(formula, values)).replace("−", "-")}
    return found
