"""The Guild's rests: a night for a short one, a week for a long one."""

from games.engine.dice import Dice
from games.engine.refusal import Refusal
from games.engine.text import count, listing
from guild.fifth_edition import checks, health, pools, usage
from guild.fifth_edition.model import Rest, Sheet
from guild.fifth_edition.numbers import PACT, Numbers
from guild.fifth_edition.usage import RESTED


def _recharge(sheet: Sheet, rest: Rest, dice: Dice | None = None) -> list[str]:
    spent = [c for c in sheet.counters.values() if c.used and rest in (c.recharge, "long")]
    for counter in spent:
        counter.used = 0
    names = dict.fromkeys([*(counter.name for counter in spent), *pools.rest(sheet, rest, dice)])
    return [f"{listing(names)} recharged"] if names else []


def _restore_burnout(sheet: Sheet, to: usage.Die) -> list[str]:
    before, sheet.burnout = sheet.burnout, to
    return [f"burnout die up to {to}"] if to != before else []


def _wake(sheet: Sheet) -> list[str]:
    """Any rest is longer than the hours that a stable character takes to come round."""
    sheet.conditions.pop("prone", None)
    return ["wakes with 1 hit point"] if sheet.hp == 0 and health.heal(sheet, 1) else []


def short_rest(sheet: Sheet, dice: Dice | None = None) -> list[str]:
    """Return its effects as phrases. To list them beforehand, rest a copy, with no dice."""
    effects = _wake(sheet)
    effects += _restore_burnout(sheet, usage.stepped("burnout", sheet.burnout, 1, RESTED))
    if sheet.slots_used.pop(PACT, 0):
        effects.append("pact slots back")
    return effects + _recharge(sheet, "short", dice)


def long_rest(sheet: Sheet, *, fed: bool = True) -> list[str]:
    """Return its effects as phrases. Each wound is then due its `wounds.roll_to_heal`."""
    if sheet.fate == "dead":
        return []
    effects = _wake(sheet)
    if fed and sheet.fatigue:
        sheet.fatigue -= 1
        effects.append("one less exhaustion")
    sheet.drained = 0
    sheet.hp = Numbers(sheet).max_hp
    effects.append("full hit points")
    if regained := _regain_hit_dice(sheet):
        effects.append(f"{count(regained, 'hit die', 'hit dice')} back")
    if any(sheet.slots_used.values()):
        effects.append("spell slots back")
    if sheet.snapped:
        effects.append("can snap again")
    effects += _restore_burnout(sheet, RESTED) + _recharge(sheet, "long")
    for wound in sheet.wounds.values():
        wound.roll_due = True
        effects.append(f"a roll to heal the {wound.place} wound")
    sheet.slots_used, sheet.snapped, sheet.temporary_hp = {}, (), 0
    sheet.relentless_used = sheet.cure_tried = False
    return effects


def is_rested(numbers: Numbers) -> bool:
    """If so, a long rest would change nothing, and the sheet need not be copied for one."""
    sheet = numbers.sheet
    harm = (sheet.conditions, sheet.fatigue, sheet.drained, sheet.snapped)
    wounds = [not each.roll_due for each in sheet.wounds.values()]
    spent = (sheet.slots_used, sheet.used, *sheet.hit_dice_used.values(), sheet.burnout != RESTED)
    passing = (sheet.temporary_hp, sheet.relentless_used, sheet.cure_tried)
    charges = [i.used for i in sheet.items.values()], [c.used for c in sheet.counters.values()]
    tired = any(map(any, (harm, wounds, spent, passing, *charges)))
    return not tired and 0 < sheet.hp == numbers.max_hp


def _regain_hit_dice(sheet: Sheet) -> int:
    allowed = left = max(1, sheet.level // 2)
    for die in sorted(sheet.hit_dice_used, key=lambda die: -int(die[1:])):
        back = min(left, sheet.hit_dice_used[die])
        sheet.hit_dice_used[die] -= back
        left -= back
    return allowed - left


def hit_die_error(numbers: Numbers, die: str) -> str | None:
    sheet = numbers.sheet
    if numbers.hit_dice_left.get(die, 0) < 1:
        return f"{sheet.name} has no such hit die left. A long rest brings half of them back."
    if sheet.hp >= numbers.max_hp:
        return f"{sheet.name} is at full hit points. Keep the die."
    return None


def spend_hit_die(sheet: Sheet, die: str, dice: Dice) -> str:
    numbers = Numbers(sheet)
    if reason := hit_die_error(numbers, die):
        raise Refusal(reason)
    face, plus = dice.one(int(die[1:]), "hit die").value, numbers.modifiers["con"]
    sheet.hit_dice_used[die] = sheet.hit_dice_used.get(die, 0) + 1
    gained = count(health.heal(sheet, face + plus), "hit point")
    return f"{sheet.name} spends a hit die ({checks.added(face, plus)}) and regains {gained}."
