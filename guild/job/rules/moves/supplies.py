"""Flasks, and setting usage dice by hand."""

from typing import Literal

from games.engine.context import MoveContext
from games.engine.dice import Dice
from games.engine.refusal import Refusal
from games.engine.text import OptionalName
from guild.fifth_edition import checks, inventory, usage
from guild.fifth_edition.srd import LIQUIDS
from guild.fifth_edition.usage import RESTED, Die
from guild.job.rules.moves import reliance
from guild.job.rules.moves.actor import Actor
from guild.job.rules.moves.base import CharacterMove, Key, Number
from guild.job.rules.moves.harm import restore_hp
from guild.job.rules.state import Job, Member


def _total(dice: Dice, number: int, sides: int, purpose: str) -> int:
    return sum(f.value for f in dice.roll(number, sides, purpose))


def _draw(actor: Actor, key: str) -> usage.Use:
    supply = inventory.supply_of(actor.sheet, key)
    actor.rely("items", key, "supply")
    actor.rely("items", key, "place")
    used = usage.use(supply.kind, supply.die, actor.context.dice)
    supply.die = used.after
    return used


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


MOVES = (Use, SetSupply, SetBurnout, WearCharm)
