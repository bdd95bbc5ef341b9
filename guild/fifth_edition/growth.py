"""A new character, and what training adds. Prices and tiers are the headquarters' business."""

from collections.abc import Mapping, Sequence

from games.engine.dice import Dice
from games.engine.refusal import Refusal
from games.engine.text import count
from guild.fifth_edition import features, kits, learning, library
from guild.fifth_edition.health import settle
from guild.fifth_edition.model import Career, Level, Sheet
from guild.fifth_edition.numbers import OVERRIDES, SCORE_LIMIT, Numbers, natural_scores
from guild.fifth_edition.origins import Ability, Archetype, CharacterClass, Race, Subrace
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.fifth_edition.vocabulary.entries import Feature

TOP_LEVEL = 20
# Training gives a second class. A sheet from paper can have more.
MOST_CAREERS = 4
# The ability scores that feats ask for.
_FEAT_NEEDS: dict[str, tuple[Ability, int]] = {"feature:feat.grappler": ("str", 13)}


def new_sheet(
    rolled: Mapping[Ability, int],
    race: Race,
    subrace: Subrace | None,
    calling: CharacterClass,
    archetype: Archetype | None,
    name: str = "",
    homebrew: Mapping[str, str] = library.NONE,
    *,
    bare: bool = False,
) -> Sheet:
    """A level 1 sheet, ready to play; or a `bare` one, which has yet to be `outfitted`."""
    sheet = Sheet(
        name=name,
        rolled=dict(rolled),
        race=race,
        subrace=subrace,
        careers=[Career(facts=calling, archetype=archetype)],
        levels=[Level(hp=calling.hit_die)],
    )
    others = [key for key in ABILITIES if key not in race.bonuses]
    sheet.favoured = tuple(sorted(others, key=lambda key: -rolled[key])[: race.free_bonuses])
    features.take_homebrew(sheet, homebrew)
    return sheet if bare else outfitted(sheet)


def outfitted(sheet: Sheet) -> Sheet:
    """Give a bare sheet its skills, gear and hit points: defaults that the player may change."""
    fill_skills(sheet)
    kits.choose(sheet, kits.suggested(sheet))
    sheet.hp = Numbers(sheet).max_hp
    return sheet


def favouring_error(sheet: Sheet) -> str | None:
    return None if sheet.kit_open else "Abilities are settled once a character has been on a job."


def choose_favoured(sheet: Sheet, abilities: Sequence[Ability]) -> None:
    """Place the race's free +1 bonuses."""
    if reason := favouring_error(sheet):
        raise Refusal(reason)
    others = set(ABILITIES) - set(sheet.race.bonuses)
    wanted = min(sheet.race.free_bonuses, len(others))
    if len(abilities) != wanted or len(others.intersection(abilities)) != wanted:
        raise Refusal(f"Choose {wanted} different abilities that the race does not already raise.")
    before = Numbers(sheet).max_hp
    sheet.favoured = tuple(abilities)
    _follow_max_hp(sheet, before)


def skill_picks(sheet: Sheet) -> list[tuple[str, ...]]:
    """For each skill that the character may choose, the skills it may be."""
    picks = []
    for at, career in enumerate(sheet.careers):
        number = career.facts.skills_as_second if at else career.facts.skill_count
        picks += [career.facts.skill_options or tuple(SKILLS)] * number
    picks += [tuple(SKILLS)] * (sheet.race.free_skills + sheet.extra_skills)
    return [
        tuple(key for key in pick if key in SKILLS and key not in sheet.race.skills)
        for pick in picks
    ]


def _fits(skills: Sequence[str], picks: Sequence[tuple[str, ...]]) -> bool:
    if not skills or len(skills) > len(picks):
        return not skills
    tried = {pick: at for at, pick in enumerate(picks) if skills[0] in pick}
    return any(_fits(skills[1:], [*picks[:at], *picks[at + 1 :]]) for at in tried.values())


def allow_skills(sheet: Sheet) -> None:
    """Make room for the skills that the sheet has and its race and classes do not account for."""
    sheet.extra_skills = 0
    picks, chosen = skill_picks(sheet), [k for k in sheet.skills if k not in sheet.race.skills]
    fitting: list[str] = []
    for key in chosen:
        fitting += [key] * _fits([*fitting, key], picks)
    sheet.extra_skills = len(chosen) - len(fitting)


def choose_skills(sheet: Sheet, skills: Sequence[str]) -> None:
    chosen = [key for key in dict.fromkeys(skills) if key not in sheet.race.skills]
    picks = skill_picks(sheet)
    if len(chosen) > len(picks):
        raise Refusal(f"Choose at most {count(len(picks), 'skill')}.")
    if not _fits(chosen, picks):
        raise Refusal("Too many of those skills are not on the class's list. Swap one that is not.")
    sheet.skills = {key: sheet.skills.get(key) or 1 for key in chosen}


def set_training(sheet: Sheet, skill: str, training: int) -> list[str]:
    """Set a skill by hand, whatever the class offers."""
    if skill not in SKILLS:
        raise Refusal("That is not a skill. Choose one from the list.")
    sheet.skills[skill] = training
    if not training and skill not in sheet.race.skills:
        del sheet.skills[skill]
    has = ("no proficiency", "proficiency", "expertise")[training]
    return [f"{sheet.name} has {has} in {SKILLS[skill].name}."]


def fill_skills(sheet: Sheet) -> None:
    numbers, picks = Numbers(sheet), skill_picks(sheet)
    offered = {key for pick in picks for key in pick}
    for key in sorted(filter(offered.__contains__, SKILLS), key=lambda key: -numbers.skill(key)):
        if key not in sheet.skills and _fits([*sheet.skills, key], picks):
            sheet.skills[key] = 1


def increase_due(sheet: Sheet, career: int = 0) -> bool:
    """Whether the next level in this class brings an ability increase."""
    return sheet.level_in(career) + 1 in sheet.careers[career].facts.increases


def needs(calling: CharacterClass, scores: Mapping[Ability, int]) -> tuple[Ability, ...]:
    """The abilities that a class fights, casts and defends with, the chief one first."""
    if calling.casting_ability and calling.casting in ("full", "pact"):
        return (calling.casting_ability,)
    arms = max(kits.kit_of(calling).fights_with, key=scores.__getitem__)
    defence = calling.unarmoured.ability if calling.unarmoured else None
    return tuple(dict.fromkeys(filter(None, (arms, calling.casting_ability, defence))))


def suggested_increase(sheet: Sheet, career: int = 0) -> tuple[Ability, ...]:
    """Two points for the class's main abilities, or the best others once those are at 20."""
    facts, scores = sheet.careers[career].facts, natural_scores(sheet)
    main = needs(facts, scores)[0]
    order = sorted(ABILITIES, key=lambda key: (key != main, key != "con", -scores[key]))
    return tuple([key for key in order for _ in range(SCORE_LIMIT - scores[key])][:2])


def feats(sheet: Sheet, homebrew: Mapping[str, str]) -> dict[str, Feature]:
    """Those that the character could take with their next level."""
    has, scores = learning.requirements_met(sheet), natural_scores(sheet)
    unmet = {key for key, (ability, least) in _FEAT_NEEDS.items() if scores[ability] < least}
    return {
        key: feat
        for key, feat in features.owned(features.FEAT, [features.FEAT], homebrew)
        if key not in has | unmet and not feat.group
        if feat.level <= sheet.level + 1 and has >= set(feat.requires)
    }


def level_up(
    sheet: Sheet,
    career: int = 0,
    increase: Sequence[Ability] = (),
    dice: Dice | None = None,
    feat: str = "",
) -> list[str]:
    """Gain a level. With `dice` the hit die is rolled; without, it gives its fixed amount.

    `increase` is two abilities (or one twice) where one is due, and by default the suggested ones.
    A `feat` takes its place. One of the guild's own must already be copied onto the sheet.
    """
    if sheet.level >= TOP_LEVEL:
        raise Refusal(f"{sheet.name} is level {TOP_LEVEL}, and there is nothing higher.")
    if not 0 <= career < len(sheet.careers):
        raise Refusal(f"{sheet.name} has no second class. That takes Multidisciplinary Training.")
    if feat and not (increase_due(sheet, career) and feat in feats(sheet, sheet.homebrew)):
        raise Refusal(f"{sheet.name} cannot take that feat with this level.")
    raised = () if feat else _checked_increase(sheet, career, increase)
    die = sheet.careers[career].facts.hit_die
    before, worked_out = Numbers(sheet).max_hp, _worked_out_hp(sheet)
    hp = dice.one(die, "hit points").value if dice else die // 2 + 1
    sheet.levels.append(Level(career=career, hp=hp, increase=raised, feat=feat))
    if "max_hp" in sheet.overrides:
        by_hand = sheet.overrides["max_hp"] + _worked_out_hp(sheet) - worked_out
        _, least, most = OVERRIDES["max_hp"]
        sheet.overrides["max_hp"] = max(least, min(most, by_hand))
    notes = [f"{count(_follow_max_hp(sheet, before), 'more hit point')}."]
    scores = natural_scores(sheet)
    return notes + [f"{ABILITIES[key]} rises to {scores[key]}." for key in dict.fromkeys(raised)]


def healthy_max_hp(sheet: Sheet) -> int:
    """The maximum, had it not been halved or drained."""
    well = {"fatigue": 0, "drained": 0, "wounds": {}, "injuries": {}, "afflictions": {}}
    return Numbers(sheet.model_copy(update=well)).max_hp


def _worked_out_hp(sheet: Sheet) -> int:
    overrides = {key: value for key, value in sheet.overrides.items() if key != "max_hp"}
    return healthy_max_hp(sheet.model_copy(update={"overrides": overrides}))


def _checked_increase(
    sheet: Sheet, career: int, increase: Sequence[Ability]
) -> tuple[Ability, ...]:
    if not increase_due(sheet, career):
        if increase:
            raise Refusal("This level brings no ability increase.")
        return ()
    suggested, scores = suggested_increase(sheet, career), natural_scores(sheet)
    if increase and len(increase) != len(suggested):
        raise Refusal("An increase is 2 points: choose two abilities, or the same one twice.")
    for key in increase:
        if scores[key] + increase.count(key) > SCORE_LIMIT:
            raise Refusal(f"{ABILITIES[key]} cannot pass {SCORE_LIMIT}. Choose another ability.")
    return tuple(increase) or suggested


def _follow_max_hp(sheet: Sheet, before: int) -> int:
    gained = Numbers(sheet).max_hp - before
    sheet.hp = max(min(sheet.hp, 1), sheet.hp + gained)
    return gained


def add_second_class(sheet: Sheet, calling: CharacterClass, archetype: Archetype | None) -> None:
    """Open a second class, with no levels in it yet. There are no prerequisites."""
    if len(sheet.careers) > 1:
        raise Refusal(f"{sheet.name} already has a second class.")
    if calling.name == sheet.careers[0].facts.name:
        raise Refusal("The second class must differ from the first.")
    sheet.careers.append(Career(facts=calling, archetype=archetype))
    fill_skills(sheet)


def override(sheet: Sheet, key: str, value: int | None) -> list[str]:
    """Set a number by hand or, with `None`, go back to working it out."""
    if key not in OVERRIDES:
        raise Refusal("That number cannot be set by hand. Choose one from the list.")
    name, least, most = OVERRIDES[key]
    if value is None:
        sheet.overrides.pop(key, None)
        return [f"{name} is worked out from the sheet again.", *settle(sheet)]
    if not least <= value <= most:
        raise Refusal(f"{name} must be from {least} to {most}.")
    sheet.overrides[key] = value
    return [f"{name} is set to {value}.", *settle(sheet)]
