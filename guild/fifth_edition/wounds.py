"""Wounds and permanent injuries, by the mechanics of Darker Dungeons."""

from games.engine.dice import Dice
from games.engine.refusal import Refusal
from guild.fifth_edition import checks
from guild.fifth_edition.inventory import fresh_key
from guild.fifth_edition.model import Injury, Sheet, Wound
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import WOUND_PLACES, HarmTables

TREATING_DC = 10
HEALING_DC = 15
HOLDS_FROM = 9
HEALING = checks.Test("check", "con", "medicine")


def wound_of(sheet: Sheet, key: str) -> Wound:
    if key not in sheet.wounds:
        raise Refusal(f"{sheet.name} no longer has that wound.")
    return sheet.wounds[key]


def injury_of(sheet: Sheet, key: str) -> Injury:
    if key not in sheet.injuries:
        raise Refusal(f"{sheet.name} has no such injury.")
    return sheet.injuries[key]


def wound(sheet: Sheet, dice: Dice, place: str = "") -> str:
    place = place or WOUND_PLACES[dice.one(len(WOUND_PLACES), "where the wound is").value - 1]
    sheet.wounds[fresh_key(sheet.wounds, "wound")] = Wound(place=place)
    return f"{sheet.name} has an open wound to the {place}: +1 exhaustion until it is treated."


def maim(sheet: Sheet, dice: Dice, tables: HarmTables) -> str:
    row = tables.injuries[dice.one(len(tables.injuries), "the injury").value - 1]
    sheet.injuries[fresh_key(sheet.injuries, "injury")] = Injury(name=row.name, dc=row.dc)
    return f"{sheet.name} has a permanent injury. {row.name}: +1 exhaustion until it is treated."


def strain(sheet: Sheet, dice: Dice) -> list[str]:
    """A critical hit tests every wound. An open one counts as a 1."""
    notes = []
    for each in sheet.wounds.values():
        face = dice.one(20, f"the {each.place} wound").value if each.treated else 1
        if face >= HOLDS_FROM:
            notes.append(f"{sheet.name}'s {each.place} wound holds.")
            continue
        what = "reopens" if each.treated else "tears"
        each.treated = False
        left = [die for die, count in Numbers(sheet).hit_dice_left.items() if count > 0]
        if face == 1 and left:
            sheet.hit_dice_used[left[0]] = sheet.hit_dice_used.get(left[0], 0) + 1
            what += ", which costs a hit die"
        notes.append(f"{sheet.name}'s {each.place} wound {what}.")
    return notes


def medicine(healer: Numbers) -> checks.Test:
    """A Medicine check with Intelligence or Wisdom, whichever is better."""
    clever = healer.modifiers["int"] > healer.modifiers["wis"]
    return checks.Test("check", "int" if clever else "wis", "medicine")


def first_aid_error(wound: Wound) -> str | None:
    return "That wound has already been treated." if wound.treated else None


def medical_aid_error(injury: Injury) -> str | None:
    beyond_aid = injury.dc is None or injury.treated
    return "Medical aid can do nothing more for that injury." if beyond_aid else None


def healing_roll_error(wound: Wound) -> str | None:
    spent = "It has had its roll. A wound gets one roll to heal after each week of rest."
    return None if wound.roll_due else spent


def treatment_error(injury: Injury) -> str | None:
    return "That injury has already been treated." if injury.treated else None


def roll_to_heal(sheet: Sheet, key: str, dice: Dice, edge: checks.Edge = "") -> list[str]:
    """The roll that each wound gets at the end of a long rest."""
    each = wound_of(sheet, key)
    if reason := healing_roll_error(each):
        raise Refusal(reason)
    rolled = checks.roll(Numbers(sheet), HEALING, dice, edge)
    each.roll_due = False
    said = f"Constitution (Medicine): {rolled.sum} against DC {HEALING_DC}."
    if rolled.total < HEALING_DC:
        return [f"{sheet.name}'s {each.place} wound has not healed.", said, *rolled.notes]
    return [*heal_wound(sheet, key), said, *rolled.notes]


def heal_wound(sheet: Sheet, key: str) -> list[str]:
    """Remove a wound with no roll, as magic or the Infirmary does."""
    place = wound_of(sheet, key).place
    del sheet.wounds[key]
    return [f"{sheet.name}'s {place} wound has healed."]


def treat_injury(sheet: Sheet, key: str) -> list[str]:
    """Treat an injury with no roll. It stays on the sheet, and its exhaustion lifts."""
    injury = injury_of(sheet, key)
    if reason := treatment_error(injury):
        raise Refusal(reason)
    injury.treated = True
    remedy = "treated" if injury.dc else "fitted with a prosthesis"
    return [f"{sheet.name} is {remedy} ({injury.name.lower()}), and its exhaustion lifts."]
