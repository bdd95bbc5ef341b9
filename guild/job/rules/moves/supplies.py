"""Attacks, spells and flasks: everything that rolls a usage die."""

from typing import Literal

from games.engine.context import MoveContext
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
from guild.job.rules.moves.actor import Actor
from guild.job.rules.moves.base import CharacterMove, Key, Number
from guild.job.rules.moves.harm import restore_hp, strike
from guild.job.rules.state import Job, Member

# The ways to cast that roll no burnout die.
SAFE = {
    "cantrip": "a cantrip",
    "ritual": "a ritual",
    "feature": "a spell that a feature grants",
    "item": "a spell from an item",
}


def _total(dice: Dice, number: int, sides: int, purpose: str) -> int:
    return number if sides == 1 else sum(f.value for f in dice.roll(number, sides, purpose))


def _draw(actor: Actor, key: str) -> usage.Use:
    supply = inventory.supply_of(actor.sheet, key)
    actor.rely("items", key, "supply")
    actor.rely("items", key, "place")
    used = usage.use(supply.kind, supply.die, actor.context.dice)
    supply.die = used.after
    return used


class Attack(CharacterMove):
    op = "job.attack"
    weapon: Key
    edge: Edge = ""
    two_hands: bool = False
    # Special ammunition, to fire in place of the ordinary kind.
    shot: Key = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            numbers, dice = actor.numbers, context.dice
            attack = attacks.attacks(numbers).get(self.weapon)
            if attack is None:
                raise Refusal(f"{actor.name} no longer has that weapon.")
            if self.weapon in actor.sheet.items:
                actor.at_hand(self.weapon)
            stack = self._load(actor, attack.fires) if attack.fires else None
            special = (
                inventory.take(actor.sheet, stack, 1) if stack and stack == self.shot else None
            )
            extra = special.bonus if special else 0
            test = Test("attack", attack.ability)
            reliance.on_roll(context, self.character, numbers, test)
            lean = checks.leaning(numbers, test, self.edge)
            rolled = checks.d20(dice, "attack", attack.bonus + extra, lean)
            text, notes = f"{actor.name} attacks. {attack.name}: {rolled.sum}.", rolled.notes
            verdict = {20: "Critical hit", 1: "Miss"}.get(rolled.natural, f"{rolled.total} to hit")
            if attack.dice and rolled.natural != 1:
                number, sides = attack.dice
                number *= 2 if rolled.natural == 20 and sides > 1 else 1
                damage = _total(dice, number, sides, "damage")
                actor.member.dealt = (context.number, max(0, damage + attack.plus + extra))
                text += f" Damage: {checks.added(damage, attack.plus + extra)} {attack.harm}."
                verdict += f", {actor.member.dealt[1]} damage"
            if special:
                notes.append(f"Fired: {inventory.described(special)}.")
            elif stack:
                notes.append(_draw(actor, stack).told(actor.sheet.items[stack].name))
            tone: Literal["good", "bad", "plain"] = "good" if rolled.natural == 20 else "plain"
            tone = "bad" if rolled.natural == 1 else tone
            context.say(text, verdict=f"{verdict}.", tone=tone, notes=notes)

    def _load(self, actor: Actor, ammunition: str) -> str | None:
        if self.shot:
            item = actor.at_hand(self.shot)
            if item.base != ammunition or not attacks.is_special_shot(item):
                raise Refusal(f"That weapon cannot fire {item.name}. Choose other ammunition.")
            return self.shot
        stack = attacks.quiver(actor.sheet, ammunition)
        if stack is None:
            name = GOODS[ammunition].name.lower()
            actor.forbid(f"{actor.name} is carrying no {name}.", "Buy, craft or loot some first.")
        return stack


class Use(CharacterMove):
    """One use of a flask, or of ammunition without an attack."""

    op = "job.use"
    item: Key
    # Who gets the dose, if not the flask's owner.
    on: Number | None = None

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            item, supply = actor.at_hand(self.item), inventory.supply_of(actor.sheet, self.item)
            text, name = f"{actor.name} uses: {inventory.described(item)}.", item.name
            verdict, notes, shrank = "Used.", [], False
            if supply.die == "empty":
                actor.forbid(*usage.SPENT[supply.kind])
            else:
                used = _draw(actor, self.item)
                label, shrank = usage.label(used.kind, used.after), used.shrank
                verdict = f"Down to {label}." if shrank else f"Still {label}."
                verdict = "Empty." if used.after == "empty" else verdict
                notes = [used.told(name)]
            notes += dose(actor, supply.liquid, self.character if self.on is None else self.on)
            context.say(text, verdict=verdict, tone="mixed" if shrank else "plain", notes=notes)


def dose(actor: Actor, name: str, patient: int) -> list[str]:
    """What a liquid does, if it is one that heals or restores burnout."""
    liquid, sheet, notes = LIQUIDS.get(name), actor.companion(patient).sheet, []
    if liquid and liquid.heals:
        rolled = _total(actor.context.dice, liquid.heals[0], 4, "healing")
        notes.append(f"Healing: {checks.added(rolled, liquid.heals[1])}.")
        notes.append(restore_hp(actor.job, actor.context, patient, rolled + liquid.heals[1]))
    if liquid and liquid.tonic:
        reliance.on_sheet(actor.context, patient, "burnout")
        sheet.burnout = usage.stepped("burnout", sheet.burnout, 1, RESTED)
        notes.append(f"{sheet.name}'s burnout die is a {sheet.burnout}.")
    return notes


class Cast(CharacterMove):
    op = "job.cast"
    # A spell level, "pact", or one of the safe ways to cast.
    slot: Key

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            sheet, numbers = actor.sheet, actor.numbers
            actor.rely("burnout")
            if self.slot not in SAFE and self.slot not in numbers.spell_slots:
                raise Refusal(f"{actor.name} has no spell slots of that level.")
            if sheet.burnout == "empty" and self.slot != "item":
                actor.forbid(*usage.SPENT["burnout"])
            if self.slot in SAFE:
                context.say(f"{actor.name} casts {SAFE[self.slot]}, which is safe from burnout.")
                return
            level, used = numbers.slot_level(self.slot), sheet.slots_used.get(self.slot, 0)
            if used >= numbers.spell_slots[self.slot]:
                actor.forbid(
                    f"{actor.name} has no level {level} slot left.", "Use another, or rest."
                )
            else:
                sheet.slots_used[self.slot] = used + 1
            text = f"{actor.name} casts a level {level} spell."
            if sheet.burnout == "empty":
                context.say(text)
            else:
                self._burn(actor, text, level)

    def _burn(self, actor: Actor, text: str, level: int) -> None:
        member, dice, notes = actor.member, actor.context.dice, []
        used = usage.use("burnout", actor.sheet.burnout, dice)
        if used.shrank:
            actor.context.rely("members", self.character, "charms")
            actor.context.rely("members", self.character, "charm_worn")
        if used.shrank and member.charms and member.charm_worn:
            member.charms -= 1
            notes.append(f"The warding charm is used up, and rerolls a {used.face}.")
            used = usage.use("burnout", actor.sheet.burnout, dice)
        actor.sheet.burnout = used.after
        notes.append(used.told("Burnout"))
        if used.after == "empty":
            damage = _total(dice, level, 4, "burnout damage")
            notes.append(f"The spell works, and costs {count(damage, 'hit point')}.")
            notes += strike(actor.job, actor.context, self.character, Blow(damage, attack=False))
            actor.context.say(text, verdict="Drained.", tone="bad", notes=notes)
        elif used.shrank:
            actor.context.say(text, verdict=f"Down to {used.after}.", tone="mixed", notes=notes)
        else:
            actor.context.say(text, verdict=f"Still {used.after}.", notes=notes)


class SetSupply(CharacterMove):
    """Step a die down with no roll, or replenish it by looting, crafting or magic."""

    op = "job.set_supply"
    needs = "nothing"
    item: Key
    die: Die
    liquid: OptionalName = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            supply = inventory.supply_of(actor.sheet, self.item)
            if self.die == supply.die:
                return
            if usage.rung(supply.kind, self.die) < usage.rung(supply.kind, supply.die):
                supply.die, how = self.die, "steps down"
            else:
                inventory.refill(actor.sheet, self.item, self.die, self.liquid)
                how = "replenishes"
            name = inventory.described(actor.sheet.items[self.item])
            context.say(f"{actor.name} {how}: {name}, now {usage.label(supply.kind, self.die)}.")


class SetBurnout(CharacterMove):
    op = "job.set_burnout"
    needs = "nothing"
    die: Literal["empty", "d4", "d6", "d8", "d10", "d12"]

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if self.die == actor.sheet.burnout:
                return
            rises = usage.rung("burnout", self.die) > usage.rung("burnout", actor.sheet.burnout)
            if rises and context.sender != context.party.chair:
                actor.forbid("Only a rest, a tonic or the GM raises a burnout die.")
            actor.sheet.burnout = self.die
            context.say(f"{actor.name}'s burnout is set to {usage.label('burnout', self.die)}.")


def charm_error(member: Member) -> str | None:
    if member.charms:
        return None
    return f"{member.sheet.name} has no warding charm. The Study sells them."


class WearCharm(CharacterMove):
    op = "job.wear_charm"
    needs = "alive"
    worn: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if reason := charm_error(actor.member):
                raise Refusal(reason)
            if actor.member.charm_worn != self.worn:
                actor.member.charm_worn = self.worn
                context.say(
                    f"{actor.name} {'puts on' if self.worn else 'pockets'} the warding charm."
                )


MOVES = (Attack, Use, Cast, SetSupply, SetBurnout, WearCharm)
