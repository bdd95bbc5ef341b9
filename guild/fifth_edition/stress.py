"""Stress and afflictions, by the mechanics of Darker Dungeons. No rest lowers stress."""

from games.engine.dice import Dice
from games.engine.refusal import Refusal
from guild.fifth_edition import checks
from guild.fifth_edition.health import BREAKING_POINT, settle
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.srd import EFFECTS, TIERS, HarmTables, Tier

THRESHOLDS = (20, 30, 35)
MOST_AFFLICTIONS = 3
SCAR_OF_A_BREAKDOWN = 10


def amount_of(tier: Tier, dice: Dice | None = None) -> int:
    """A tier's fixed amount or, given dice, its rolled one."""
    amounts = TIERS[tier]
    if dice is None or amounts.rolled is None:
        return amounts.fixed
    return dice.one(amounts.rolled[0], "stress").value + amounts.rolled[1]


def least(sheet: Sheet) -> int:
    return min(BREAKING_POINT, sheet.recoveries * SCAR_OF_A_BREAKDOWN)


def gain(sheet: Sheet, amount: int, dice: Dice, tables: HarmTables) -> list[str]:
    before, sheet.stress = sheet.stress, min(BREAKING_POINT, sheet.stress + amount)
    notes = []
    for threshold in THRESHOLDS:
        crossed = before < threshold <= sheet.stress and threshold not in sheet.snapped
        if crossed and sheet.fate == "alive":
            sheet.snapped += (threshold,)
            notes += [f"{sheet.name} snaps at {threshold} stress.", *afflict(sheet, dice, tables)]
    if before < BREAKING_POINT == sheet.stress and sheet.fate == "alive":
        notes.append(f"{sheet.name} is at Breaking Point: the next hit drops them to 0 hit points.")
    return notes


def relieve(sheet: Sheet, amount: int = BREAKING_POINT) -> int:
    """Lose some stress, or by default all of it, and return how much went."""
    lost = max(0, min(amount, sheet.stress - least(sheet)))
    sheet.stress -= lost
    return lost


def afflict(sheet: Sheet, dice: Dice, tables: HarmTables) -> list[str]:
    """Roll an affliction, again if it is one already held. A fourth is a breakdown."""
    faces = [row for row in tables.afflictions for _ in range(row.faces)]
    if all(row.name in sheet.afflictions for row in tables.afflictions):
        return [f"{sheet.name} already has every affliction in the guild's table."]
    while (row := faces[(face := dice.one(len(faces), "the affliction")).value - 1]).name in (
        sheet.afflictions
    ):
        face.mark = "dropped"
    sheet.afflictions[row.name] = row.effect
    notes = [f"Affliction: {row.name} ({EFFECTS.get(row.effect, EFFECTS['none']).text})."]
    if len(sheet.afflictions) > MOST_AFFLICTIONS and sheet.fate == "alive":
        sheet.fate = "broken"
        notes.append(f"A fourth affliction is a breakdown: {sheet.name} leaves play.")
    return notes + settle(sheet)


def _check_held(sheet: Sheet, name: str) -> None:
    if name not in sheet.afflictions:
        raise Refusal(f"{sheet.name} does not have that affliction.")


def cure(sheet: Sheet, name: str) -> list[str]:
    """Remove an affliction with no roll."""
    _check_held(sheet, name)
    del sheet.afflictions[name]
    return [f"{sheet.name} is rid of an affliction: {name}."]


def cure_error(sheet: Sheet) -> str | None:
    tried = f"{sheet.name} has had this week’s attempt. The next follows a long rest."
    return tried if sheet.cure_tried else None


def attempt_cure(
    sheet: Sheet, name: str, dice: Dice, tables: HarmTables, edge: checks.Edge = ""
) -> list[str]:
    """The week's one attempt to shed an affliction. After a breakdown it is at disadvantage."""
    _check_held(sheet, name)
    if reason := cure_error(sheet):
        raise Refusal(reason)
    helps, hinders = checks.given(edge, "the treatment")
    lean = checks.Leaning(helps, hinders + ("a breakdown",) * (sheet.fate == "broken"))
    rolled = checks.d20(dice, "the cure", 0, lean)
    sheet.cure_tried = True
    if rolled.natural == 20:
        sheet.afflictions.clear()
        relieve(sheet)
        notes = [f"{sheet.name} is rid of every affliction, and of their stress."]
    elif rolled.natural >= 10:
        notes = cure(sheet, name)
    elif rolled.natural > 1:
        notes = [f"{sheet.name} is no better: {name} stays."]
    else:
        notes = [f"{sheet.name} gets worse: {name} stays.", *afflict(sheet, dice, tables)]
    return notes + rolled.notes


def recover(sheet: Sheet) -> list[str]:
    """Come back from a breakdown, with a higher least stress for good."""
    if sheet.fate != "broken":
        raise Refusal(f"{sheet.name} has not had a breakdown.")
    if sheet.afflictions:
        raise Refusal(f"{sheet.name} must be rid of every affliction first.")
    sheet.fate = "alive"
    sheet.recoveries += 1
    sheet.stress = max(sheet.stress, least(sheet))
    return [f"{sheet.name} is fit to work, but their stress never falls below {least(sheet)}."]
