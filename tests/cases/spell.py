"""A spell's level and tags, and the dice of one hit from a slot."""

from functools import cache

from guild.fifth_edition import library
from guild.fifth_edition.modifiers import formula_values
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import slug
from guild.fifth_edition.vocabulary.entries import Spell


@cache
def _by_name():
    return {slug(spell.name): spell for _, spell in library.every("spell", Spell)}


def answer(given):
    spell = _by_name()[slug(given["name"])]
    found = {"level": spell.level, "concentration": spell.concentration, "ritual": spell.ritual}
    values = formula_values({"slot": given["slot"]}, None, {}, 0, given["character_level"])
    for step in (step for action in spell.actions for step in action.steps if step.damage):
        dice = formulas.amount(next(iter(step.damage.values())), values)
        return found | {"damage": str(dice).replace("−", "-")}
    return found
