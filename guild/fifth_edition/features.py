"""The features that a character has: from their race, classes, archetypes, feats and choices."""

from typing import NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import slug
from guild.fifth_edition.vocabulary.entries import Feature


class Held(NamedTuple):
    key: str
    feature: Feature
    # For its formulas: the level in its class, and the ability behind `mod`.
    level: int
    ability: Ability | None


def held(sheet: Sheet) -> tuple[Held, ...]:
    owners: list[tuple[str, set[str], int, Ability | None]] = [
        (sheet.race.name, {sheet.race.name, sheet.ancestry}, sheet.level, None)
    ]
    for at, career in enumerate(sheet.careers):
        names = {career.facts.name, *([career.archetype.name] if career.archetype else [])}
        owners.append((career.facts.name, names, sheet.level_in(at), career.facts.casting_ability))
    found = []
    for file, names, level, ability in owners:
        for key in library.in_file("feature", slug(file)):
            feature = library.find(key, Feature)
            if feature and feature.owner in names and feature.level <= level and not feature.group:
                found.append(Held(key, feature, level, feature.ability or ability))
    for each in list(found):
        if (choice := each.feature.choice) and choice.of == "options":
            count = formulas.number(choice.count, {"level": each.level})
            for key in sheet.choices.get(each.key, choice.default[:count]):
                if option := library.find(key, Feature, sheet.homebrew):
                    found.append(Held(key, option, each.level, option.ability or each.ability))
    return tuple(found)


def skills(sheet: Sheet, features: tuple[Held, ...]) -> dict[str, int]:
    """What features add to skills: 1 is proficiency, and 2 is expertise."""
    return {skill: 1 for each in features for skill in each.feature.skills}
