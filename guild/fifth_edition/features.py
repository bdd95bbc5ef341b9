"""The features that a character has: from their race, classes, archetypes, feats and choices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from games.engine.text import folded
from guild.fifth_edition import library
from guild.fifth_edition.build import Build, Picks, build_of, filled
from guild.fifth_edition.casting import Caster, names_class, tradition_of
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.srd import SKILLS
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import slug
from guild.fifth_edition.vocabulary.entries import Choice, Entry, Feature, Spell

FEAT, EVERYONE = "Feat", "Everyone"


class Held(NamedTuple):
    key: str
    feature: Feature
    # For its formulas: the level in its class, and the ability behind `mod`.
    level: int
    ability: Ability | None


class Traced(NamedTuple):
    """A held feature, and where it came from."""

    key: str
    feature: Feature
    level: int
    ability: Ability | None
    # Which of the sheet's careers it came with, if any; and the feature whose choice picked it.
    career: int | None = None
    picked_by: str = ""


def at_level(formula: str, each: Held | Traced) -> int:
    """For the formulas of a choice, which can name only the level."""
    return formulas.number(formula, {"level": each.level})


def held(sheet: Sheet) -> tuple[Held, ...]:
    return _held(build_of(sheet))


@lru_cache(maxsize=1024)
def _held(build: Build) -> tuple[Held, ...]:
    return tuple(Held(*each[:4]) for each in traced(build))


@lru_cache(maxsize=1024)
def traced(build: Build) -> tuple[Traced, ...]:
    homebrew = dict(build.homebrew)
    given = _given(_before_picks(build))
    has = {each.key for each in given} | _spells_picked(build, homebrew)
    # Twice, because an option may require one that a later feature picks.
    has |= {each.key for each in _with_options(given, build, has)}
    return tuple(_pooled(_with_options(given, build, has)))


def owned(
    file: str, owners: Iterable[str], homebrew: Mapping[str, str]
) -> list[tuple[str, Feature]]:
    names = {folded(name) for name in owners if name}
    found = (
        (key, library.find(key, Feature, homebrew))
        for key in dict.fromkeys((*library.in_file("feature", slug(file)), *homebrew))
    )
    return [(key, each) for key, each in found if each and folded(each.owner) in names]


def _before_picks(build: Build) -> Build:
    classes = tuple(each._replace(spells=(), prepared=()) for each in build.classes)
    return build._replace(classes=classes, extra_spells=(), choices=())


@lru_cache(maxsize=64)
def _given(build: Build) -> tuple[Traced, ...]:
    """Memoised, because reading a paper sheet makes one pick after another."""
    return tuple(_unpicked(build, dict(build.homebrew)))


def _unpicked(build: Build, homebrew: Mapping[str, str]) -> Iterator[Traced]:
    """Those that nobody had to pick, and feats. What everyone can do is the resolver's to add."""
    origins: list[tuple[tuple[str, ...], int, Ability | None, int | None]] = [
        ((build.race, build.ancestry, EVERYONE), build.level, None, None),
        *(((c.name, c.archetype), c.level, c.ability, at) for at, c in enumerate(build.classes)),
    ]
    given = set()
    for owners, level, ability, career in origins:
        for key, feature in sorted(owned(owners[0], owners, homebrew), key=lambda e: e[1].level):
            if feature.level <= level and not feature.group:
                given.add(key)
                yield Traced(key, feature, level, feature.ability or ability, career)
    casts_with = next((own.ability for own in build.classes if own.ability), None)
    for key in dict.fromkeys(build.feats):
        if key not in given and (feat := library.find(key, Feature, homebrew)):
            # An option such as an invocation would have had its class's ability.
            ability = feat.ability or (casts_with if feat.group else None)
            yield Traced(key, feat, build.level, ability)


def _spells_picked(build: Build, homebrew: Mapping[str, str]) -> set[str]:
    """Those that an option can require, as an invocation does Eldritch Blast."""
    picked = {key for _, keys in build.choices for key in keys if library.kind_of(key) == "spell"}
    picked.update(build.extra_spells)
    for own in build.classes:
        if own.casting != "none":
            picked.update(Caster(own, homebrew).cantrips, own.spells, own.prepared)
    return picked


def may_pick(asker: Traced, key: str, option: Feature, has: Set[str]) -> bool:
    choice = asker.feature.choice or Choice()
    if option.group != choice.group and key not in choice.among:
        return False
    offered = bool(choice.group) and option.group == choice.group
    # The SRD's `among` cannot have foreseen a guild's own additions to the group.
    if choice.among and (_in_srd(key) or not _in_srd(asker.key)):
        offered = key in choice.among
    return offered and option.level <= asker.level and has >= set(option.requires)


def _in_srd(key: str) -> bool:
    return library.find(key, Feature) is not None


def _with_options(given: Sequence[Traced], build: Build, has: Set[str]) -> list[Traced]:
    homebrew, choices = dict(build.homebrew), dict(build.choices)
    found: list[Traced] = []
    taken = {each.key for each in given}
    # A suggestion gives way to what the player picked for another feature.
    reserved = {key for each in given for key in choices.get(each.key, ())}

    def add(asker: Traced) -> None:
        found.append(asker)
        if not (choice := asker.feature.choice) or choice.of != "options":
            return

        def allowed(key: str) -> bool:
            option = library.find(key, Feature, homebrew)
            return option is not None and key not in taken and may_pick(asker, key, option, has)

        suggested = (k for k in (*choice.default, *choice.among, *homebrew) if k not in reserved)
        picks = filled(
            choices.get(asker.key, ()), at_level(choice.count, asker), suggested, allowed
        )
        taken.update(picks)
        for key in picks:
            if option := library.find(key, Feature, homebrew):
                ability = option.ability or asker.ability
                add(Traced(key, option, asker.level, ability, asker.career, asker.key))

    for each in given:
        add(each)
    return found


def _changed(each: Traced, **fields: object) -> Traced:
    # Validated afresh, because a copy would keep the original's cached properties.
    return each._replace(feature=Feature.model_validate(each.feature.model_dump() | fields))


def _pooled(features: Sequence[Traced]) -> Iterator[Traced]:
    """Two classes with the same feature, as Channel Divinity, share the larger number of uses."""
    counted = [each for each in features if each.feature.uses and each.career is not None]
    counted.sort(key=lambda each: -at_level(each.feature.uses, each))
    best: dict[str, Traced] = {}
    moved = {}
    for each in counted:
        if (first := best.setdefault(each.feature.name, each)).career != each.career:
            moved[each.key] = first.key
    for each in features:
        actions = each.feature.actions
        pools = [action.spends or ("" if action.uses else each.key) for action in actions]
        if each.key in moved or not moved.keys().isdisjoint(pools):
            redirected = [
                action.model_dump() | {"spends": moved.get(pool, action.spends)}
                for action, pool in zip(actions, pools, strict=True)
            ]
            uses = "" if each.key in moved else each.feature.uses
            yield _changed(each, actions=redirected, uses=uses)
        else:
            yield each


class SkillPicks(NamedTuple):
    asker: Held
    picks: Picks
    # Those that it could pick instead.
    offered: Picks


def skill_picks(sheet: Sheet, features: tuple[Held, ...]) -> list[SkillPicks]:
    """Proficiencies come first, because expertise needs one."""
    askers = [
        (each, choice)
        for of in ("skills", "expertise")
        for each in features
        if (choice := each.feature.choice) and choice.of == of
    ]
    if not askers:
        return []
    own = dict.fromkeys(sheet.race.skills, 1) | sheet.skills
    trained = {key for key in own if own[key]}
    trained.update(key for each in features for key in each.feature.skills)
    # Expertise that was set by hand is taken to be the feature's, and is not given twice.
    by_hand = [key for key in own if own[key] == 2]
    found = []
    expert: set[str] = set()
    for each, choice in askers:
        doubles = choice.of == "expertise"
        able = trained - expert if doubles else SKILLS.keys() - trained
        offered = tuple(key for key in choice.among or SKILLS if key in able and key in SKILLS)
        suggested = (*by_hand, *choice.default, *offered)
        stored, most = sheet.choices.get(each.key, ()), at_level(choice.count, each)
        picks = filled(stored, most, suggested, offered.__contains__)
        (expert if doubles else trained).update(picks)
        found.append(SkillPicks(each, picks, offered))
    return found


def skills(sheet: Sheet, features: tuple[Held, ...]) -> dict[str, int]:
    """What features add to skills: 1 is proficiency, and 2 is expertise."""
    taught = {skill: 1 for each in features for skill in each.feature.skills}
    for asker, picks, _ in skill_picks(sheet, features):
        doubles = asker.feature.choice is not None and asker.feature.choice.of == "expertise"
        taught |= dict.fromkeys(picks, 1 + doubles)
    return taught


def _replace_placeholders(sheet: Sheet, homebrew: Mapping[str, str]) -> None:
    """A name copied from paper becomes the guild's own entry, once there is one of that name."""
    if not any(map(library.is_placeholder, sheet.homebrew)):
        return
    entries = ((key, library.find(key, Entry, homebrew)) for key in homebrew)
    written = {
        library.placeholder_key(library.kind_of(key), entry.name): key
        for key, entry in entries
        if entry and not library.is_placeholder(key)
    }

    def replaced(keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(written.get(key, key) for key in keys)

    sheet.extra_spells = replaced(sheet.extra_spells)
    sheet.extra_features = replaced(sheet.extra_features)
    # A spellbook can hold one too, and it can be prepared from there.
    sheet.choices = {key: replaced(picks) for key, picks in sheet.choices.items()}
    for career in sheet.careers:
        career.prepared = career.prepared and replaced(career.prepared)


def take_homebrew(sheet: Sheet, homebrew: Mapping[str, str], also: Iterable[str] = ()) -> None:
    """Bring the sheet's copies up to date with all of the guild's entries.

    What the player picked outlasts its deletion. `also` are keys that are about to be picked.
    """
    _replace_placeholders(sheet, homebrew)
    owners = [sheet.race.name, sheet.ancestry, EVERYONE]
    picked = [*also, *sheet.feats, *sheet.extra_spells]
    picked += [key for keys in sheet.choices.values() for key in keys]
    unranked = []
    for career in sheet.careers:
        owners += [career.facts.name, career.archetype.name if career.archetype else ""]
        picked += [*(career.spells or ()), *(career.prepared or ())]
        if not tradition_of(career.facts.name, career.facts.casting).ranked:
            unranked.append(career.facts.name)
    theirs = dict(owned("", owners, homebrew))
    groups = {each.choice.group for each in theirs.values() if each.choice} - {""}
    wanted = [*picked, *theirs]
    for key in homebrew:
        option, spell = library.find(key, Feature, homebrew), library.find(key, Spell, homebrew)
        if (option and option.group in groups) or (spell and names_class(spell, unranked)):
            wanted.append(key)
    known, copies = {**sheet.homebrew, **homebrew}, {}
    for key in wanted:
        copies.update(library.needed_by(key, known))
    sheet.homebrew = dict(sorted(copies.items()))
