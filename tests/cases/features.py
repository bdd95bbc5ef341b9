"""What a class has at a level, before race, archetype and items."""

from guild.fifth_edition import growth, learning, pools, spellbook
from guild.fifth_edition.attacks import UNARMED, attacks
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import Race
from guild.fifth_edition.srd import ABILITIES, CLASSES
from guild.fifth_edition.vocabulary import formulas

USES = {
    "rages": "feature:barbarian.rage",
    "ki": "feature:monk.ki",
    "sorcery_points": "feature:sorcerer.font-of-magic",
    "action_surges": "feature:fighter.action-surge",
    "indomitable": "feature:fighter.indomitable",
}
PICKS = {"cantrips": "cantrips-0", "invocations": "feature:warlock.eldritch-invocations"}


def _added(numbers, key):
    """The first thing that a feature's actions add to a roll, if the character has it."""
    for each in numbers.features:
        for action in each.feature.actions if each.key == key else ():
            for modifier in (*action.changes, *(action.effect.modifiers if action.effect else ())):
                values = numbers.values({"level": each.level}, each.ability)
                return formulas.amount(modifier.add, values)
    return None


def answer(given):
    calling = CLASSES[given["class"]].facts
    sheet = growth.new_sheet(dict.fromkeys(ABILITIES, 10), Race(name="Nobody"), None, calling, None)
    while sheet.level < given["level"]:
        growth.level_up(sheet)
    sheet.items.clear()
    numbers, picked = Numbers(sheet), learning.selections(sheet)
    found = {"attacks": max(1, numbers.rules.about("attacks").least)}
    counted = pools.of_features(numbers)
    for name, key in USES.items():
        if key in counted:
            found[name] = 9999 if counted[key].unlimited else counted[key].most
    found |= {name: len(picked[key].picks) for name, key in PICKS.items() if key in picked}
    if "known-0" in picked:
        ways = spellbook.castable(sheet, numbers.features)
        found["spells_known"] = sum(way.ready and way.spell.level > 0 for way in ways)
    if rage := _added(numbers, "feature:barbarian.rage"):
        found["rage_damage"] = rage.plus
    if inspiration := _added(numbers, "feature:bard.bardic-inspiration"):
        found["inspiration_die"] = inspiration.dice[0][1]
    if sneak := _added(numbers, "feature:rogue.sneak-attack"):
        found["sneak_attack"] = str(sneak)
    if (fists := attacks(numbers)[UNARMED].dice)[1] > 1:
        found["martial_arts"] = f"{fists[0]}d{fists[1]}"
    return found
