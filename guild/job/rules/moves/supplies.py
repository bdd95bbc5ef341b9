"""Attacks, spells and flasks: everything that rolls a usage die."""

from typing import Literal

from games.engine.dice import Dice
from games.engine.refusal import Refusal
from games.engine.text import OptionalName, count
from guild.fifth_edition import attacks, checks, inventory, usage
from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.checks import Edge, Test
from guild.fifth_edition.health import Blow
from guild.fifth_edition.srd import LIQUIDS
from guild.fifth_edition.usage import RESTED, Die
from guild.job.rules.moves import reliance
from guild.job.rules.moves.base import Act, Deed, Key, Number
from guild.job.rules.moves.harm import mend, strike

SAFE = {
    "cantrip": "a cantrip",
    "ritual": "a ritual",
    "feature": "a spell that a feature grants",
    "item": "a spell from an item",
}


def _total(dice: Dice, number: int, sides: int, purpose: str) -> int:
    return number if sides == 1 else sum(f.value for f in dice.roll(number, sides, purpose))


def _draw(act: Act, key: str) -> usage.Use:
    supply = inventory.supply_of(act.sheet, key)
    act.rely("items", key, "supply")
    act.rely("items", key, "place")
    used = usage.use(supply.kind, supply.die, act.context.dice)
    supply.die = used.after
    return used


class Attack(Deed):
    op = "job.attack"
    weapon: Key
    edge: Edge = ""
    two_hands: bool = False
    # Special ammunition, to fire in place of the ordinary kind.
    shot: Key = ""

    def do(self, act: Act) -> None:
        numbers, dice = act.numbers, act.context.dice
        attack = attacks.attacks(numbers).get(self.weapon)
        if attack is None:
            raise Refusal(f"{act.name} no longer has that weapon.")
        if self.weapon in act.sheet.items:
            act.at_hand(self.weapon)
        stack = self._load(act, attack.fires) if attack.fires else None
        special = inventory.take(act.sheet, stack, 1) if stack and stack == self.shot else None
        extra = special.bonus if special else 0
        test = Test("attack", attack.ability)
        reliance.on_roll(act.context, self.character, numbers, test)
        lean = checks.leaning(numbers, test, self.edge)
        rolled = checks.d20(dice, "attack", attack.bonus + extra, lean)
        text, notes = f"{act.name} attacks. {attack.name}: {rolled.sum}.", rolled.notes
        verdict = {20: "Critical hit", 1: "Miss"}.get(rolled.natural, f"{rolled.total} to hit")
        if attack.dice and rolled.natural != 1:
            number, sides = attack.dice
            number *= 2 if rolled.natural == 20 and sides > 1 else 1
            sides = attack.versatile if self.two_hands and attack.versatile else sides
            damage = _total(dice, number, sides, "damage")
            act.member.dealt = (act.context.number, max(0, damage + attack.plus + extra))
            text += f" Damage: {checks.added(damage, attack.plus + extra)} {attack.harm}."
            verdict += f", {act.member.dealt[1]} damage"
        if special:
            notes.append(f"Fired: {inventory.described(special)}.")
        elif stack:
            notes.append(_draw(act, stack).told(act.sheet.items[stack].name))
        tone: Literal["good", "bad", "plain"] = "good" if rolled.natural == 20 else "plain"
        tone = "bad" if rolled.natural == 1 else tone
        act.context.say(text, verdict=f"{verdict}.", tone=tone, notes=notes)

    def _load(self, act: Act, ammunition: str) -> str | None:
        if self.shot:
            item = act.at_hand(self.shot)
            if item.base != ammunition or not attacks.is_special_shot(item):
                raise Refusal(f"That weapon cannot fire {item.name}. Choose other ammunition.")
            return self.shot
        stack = attacks.quiver(act.sheet, ammunition)
        if stack is None:
            name = GOODS[ammunition].name.lower()
            act.forbid(f"{act.name} is carrying no {name}. Buy, craft or loot some first.")
        return stack


class Use(Deed):
    """One use of a flask, or of ammunition without an attack."""

    op = "job.use"
    item: Key
    # Who gets the dose, if not the flask's owner.
    on: Number | None = None

    def do(self, act: Act) -> None:
        item, supply = act.at_hand(self.item), inventory.supply_of(act.sheet, self.item)
        text, name = f"{act.name} uses: {inventory.described(item)}.", item.name
        verdict, notes, shrank = "Used.", [], False
        if supply.die == "empty":
            act.forbid(usage.SPENT[supply.kind])
        else:
            used = _draw(act, self.item)
            label, shrank = usage.label(used.kind, used.after), used.shrank
            verdict = f"Down to {label}." if shrank else f"Still {label}."
            verdict = "Empty." if used.after == "empty" else verdict
            notes = [used.told(name)]
        notes += dose(act, supply.liquid, self.character if self.on is None else self.on)
        act.context.say(text, verdict=verdict, tone="mixed" if shrank else "plain", notes=notes)


def dose(act: Act, name: str, patient: int) -> list[str]:
    """What a liquid does, if it is one that heals or restores burnout."""
    liquid, sheet, notes = LIQUIDS.get(name), act.companion(patient).sheet, []
    if liquid and liquid.heals:
        rolled = _total(act.context.dice, liquid.heals[0], 4, "healing")
        notes.append(f"Healing: {checks.added(rolled, liquid.heals[1])}.")
        notes.append(mend(act.job, act.context, patient, rolled + liquid.heals[1]))
    if liquid and liquid.tonic:
        reliance.on_sheet(act.context, patient, "burnout")
        sheet.burnout = usage.stepped("burnout", sheet.burnout, 1, RESTED)
        notes.append(f"{sheet.name}'s burnout die is a {sheet.burnout}.")
    return notes


class Cast(Deed):
    op = "job.cast"
    # A spell level, "pact", or one of the safe ways to cast.
    slot: Key

    def do(self, act: Act) -> None:
        sheet, numbers = act.sheet, act.numbers
        act.rely("burnout")
        if self.slot not in SAFE and self.slot not in numbers.spell_slots:
            raise Refusal(f"{act.name} has no spell slots of that level.")
        if sheet.burnout == "empty" and self.slot != "item":
            act.forbid(usage.SPENT["burnout"])
        if self.slot in SAFE:
            act.context.say(f"{act.name} casts {SAFE[self.slot]}, which is safe from burnout.")
            return
        level, used = numbers.slot_level(self.slot), sheet.slots_used.get(self.slot, 0)
        if used >= numbers.spell_slots[self.slot]:
            act.forbid(f"{act.name} has no level {level} slot left. Use another, or rest.")
        else:
            sheet.slots_used[self.slot] = used + 1
        text = f"{act.name} casts a level {level} spell."
        if sheet.burnout == "empty":
            act.context.say(text)
        else:
            self._burn(act, text, level)

    def _burn(self, act: Act, text: str, level: int) -> None:
        member, dice, notes = act.member, act.context.dice, []
        used = usage.use("burnout", act.sheet.burnout, dice)
        if used.shrank:
            act.context.rely("members", self.character, "charms")
            act.context.rely("members", self.character, "charm_worn")
        if used.shrank and member.charms and member.charm_worn:
            member.charms -= 1
            notes.append(f"The warding charm is used up, and rerolls a {used.face}.")
            used = usage.use("burnout", act.sheet.burnout, dice)
        act.sheet.burnout = used.after
        notes.append(used.told("Burnout"))
        if used.after == "empty":
            damage = _total(dice, level, 4, "burnout damage")
            notes.append(f"The spell works, and costs {count(damage, 'hit point')}.")
            notes += strike(act.job, act.context, self.character, Blow(damage, attack=False))
            act.context.say(text, verdict="Drained.", tone="bad", notes=notes)
        elif used.shrank:
            act.context.say(text, verdict=f"Down to {used.after}.", tone="mixed", notes=notes)
        else:
            act.context.say(text, verdict=f"Still {used.after}.", notes=notes)


class SetSupply(Deed):
    """Step a die down with no roll, or replenish it by looting, crafting or magic."""

    op = "job.set_supply"
    needs = "nothing"
    item: Key
    die: Die
    liquid: OptionalName = ""

    def do(self, act: Act) -> None:
        supply = inventory.supply_of(act.sheet, self.item)
        if self.die == supply.die:
            return
        if usage.rung(supply.kind, self.die) < usage.rung(supply.kind, supply.die):
            supply.die, how = self.die, "steps down"
        else:
            inventory.refill(act.sheet, self.item, self.die, self.liquid)
            how = "replenishes"
        name = inventory.described(act.sheet.items[self.item])
        act.context.say(f"{act.name} {how}: {name}, now {usage.label(supply.kind, self.die)}.")


class SetBurnout(Deed):
    op = "job.set_burnout"
    needs = "nothing"
    die: Literal["empty", "d4", "d6", "d8", "d10", "d12"]

    def do(self, act: Act) -> None:
        if self.die == act.sheet.burnout:
            return
        rises = usage.rung("burnout", self.die) > usage.rung("burnout", act.sheet.burnout)
        if rises and act.context.sender != act.context.party.chair:
            act.forbid("Only a rest, a tonic or the GM raises a burnout die.")
        act.sheet.burnout = self.die
        act.context.say(f"{act.name}'s burnout is set to {usage.label('burnout', self.die)}.")


class WearCharm(Deed):
    op = "job.wear_charm"
    needs = "alive"
    worn: bool = False

    def do(self, act: Act) -> None:
        if not act.member.charms:
            raise Refusal(f"{act.name} has no warding charm. The Study sells them.")
        if act.member.charm_worn != self.worn:
            act.member.charm_worn = self.worn
            act.context.say(
                f"{act.name} {'puts on' if self.worn else 'pockets'} the warding charm."
            )


MOVES = (Attack, Use, Cast, SetSupply, SetBurnout, WearCharm)
