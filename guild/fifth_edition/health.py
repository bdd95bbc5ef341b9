"""Hit points, dying and death."""

from typing import NamedTuple

from games.engine.dice import Dice
from games.engine.refusal import Refusal
from games.engine.text import count
from guild.fifth_edition import wounds
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import CONDITIONS, HarmTables

BREAKING_POINT = 40
DEATH_SAVES = 3
DEATH_SAVE_DC = 10


class Blow(NamedTuple):
    amount: int
    # A fall, a trap or burnout is no attack, so it does not trigger the Breaking Point.
    attack: bool = True
    critical: bool = False
    # If it drops the character, it leaves a permanent injury in place of a wound.
    violent: bool = False


def is_dying(sheet: Sheet) -> bool:
    return sheet.fate == "alive" and sheet.hp == 0 and not sheet.stable


def settle(sheet: Sheet) -> list[str]:
    """Apply what follows from any change: a lower maximum, or death from exhaustion."""
    numbers = Numbers(sheet)
    sheet.hp = min(sheet.hp, numbers.max_hp)
    if numbers.exhaustion >= 6 and sheet.fate != "dead":
        return die(sheet, "of exhaustion")
    return []


def die(sheet: Sheet, how: str = "") -> list[str]:
    sheet.fate, sheet.hp, sheet.temporary_hp = "dead", 0, 0
    return [f"{sheet.name} dies {how}".strip() + "."]


def revive(sheet: Sheet) -> None:
    if Numbers(sheet).exhaustion >= 6:
        raise Refusal(
            f"{sheet.name} would die of exhaustion again. Lower it or treat a wound first."
        )
    sheet.fate, sheet.hp = "alive", max(1, sheet.hp)
    _clear_saves(sheet)


def _clear_saves(sheet: Sheet, *, stable: bool = False) -> None:
    sheet.death_successes = sheet.death_failures = 0
    sheet.stable = stable


def stabilise(sheet: Sheet) -> list[str]:
    _clear_saves(sheet, stable=True)
    return [f"{sheet.name} is stable, and wakes with 1 hit point in 1d4 hours."]


def heal(sheet: Sheet, amount: int) -> int:
    """Return how many hit points came back."""
    if sheet.fate == "dead":
        raise Refusal(f"{sheet.name} is dead, and healing cannot help. The GM can revive them.")
    gained = max(0, min(amount, Numbers(sheet).max_hp - sheet.hp))
    if gained:
        sheet.hp += gained
        _clear_saves(sheet)
    return gained


def hurt(sheet: Sheet, blow: Blow, dice: Dice, tables: HarmTables) -> list[str]:
    notes = wounds.strain(sheet, dice) if blow.critical else []
    absorbed = min(sheet.temporary_hp, blow.amount)
    sheet.temporary_hp -= absorbed
    amount = blow.amount - absorbed
    if absorbed:
        notes.append(f"{sheet.name}'s temporary hit points take {absorbed}.")
    breaks = blow.attack and sheet.stress >= BREAKING_POINT
    if amount - sheet.hp >= Numbers(sheet).max_hp:
        return notes + die(sheet, "outright, of massive damage")
    if sheet.hp == 0:
        notes += _fail(sheet, 1 + blow.critical) if amount else []
    elif amount < sheet.hp and not breaks:
        sheet.hp -= amount
    elif sheet.race.relentless and not sheet.relentless_used:
        sheet.hp, sheet.relentless_used = 1, True
        notes.append(f"{sheet.name} refuses to fall, and stays up with 1 hit point.")
    else:
        sheet.hp, sheet.conditions["prone"] = 0, True
        cause = " is at Breaking Point, so the hit drops them" if breaks else " drops"
        notes.append(f"{sheet.name}{cause} to 0 hit points and is dying.")
        notes.append(
            wounds.maim(sheet, dice, tables) if blow.violent else wounds.wound(sheet, dice)
        )
    return notes + settle(sheet)


def _fail(sheet: Sheet, failures: int) -> list[str]:
    sheet.stable = False
    sheet.death_failures = min(DEATH_SAVES, sheet.death_failures + failures)
    if sheet.death_failures == DEATH_SAVES:
        return die(sheet, "after three failed death saves")
    return [f"{sheet.name} has failed {count(sheet.death_failures, 'death save')}."]


def death_save(sheet: Sheet, face: int, bonus: int = 0) -> list[str]:
    """A 1 and a 20 count as they fall, whatever the bonus."""
    if face == 20:
        heal(sheet, 1)
        return [f"{sheet.name} wakes with 1 hit point."]
    if face == 1 or face + bonus < DEATH_SAVE_DC:
        return _fail(sheet, 2 if face == 1 else 1)
    sheet.death_successes += 1
    if sheet.death_successes == DEATH_SAVES:
        return stabilise(sheet)
    return [f"{sheet.name} has passed {count(sheet.death_successes, 'death save')}."]


def set_condition(sheet: Sheet, condition: str, *, on: bool) -> list[str]:
    if condition not in CONDITIONS:
        raise Refusal("That is not a condition. Choose one from the list.")
    if on == (condition in sheet.conditions):
        return []
    if on:
        sheet.conditions[condition] = True
    else:
        del sheet.conditions[condition]
    return [f"{sheet.name} is {'' if on else 'no longer '}{condition}."]


def set_fatigue(sheet: Sheet, level: int) -> list[str]:
    sheet.fatigue = level
    return [f"{sheet.name}'s exhaustion is {Numbers(sheet).exhaustion}.", *settle(sheet)]
