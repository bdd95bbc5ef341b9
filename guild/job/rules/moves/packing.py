"""Finding, stowing, handing over and using up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import Line, Name, OptionalName, count, listing
from guild.fifth_edition import equipment, inventory, library, loot, usage, wearing
from guild.fifth_edition.inventory import described
from guild.fifth_edition.model import FIFTHS, Item, Sheet
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.containers import room_in
from guild.job.rules.moves import reliance
from guild.job.rules.moves.actor import Actor
from guild.job.rules.moves.base import CharacterMove, JobMove, Key, Number
from guild.job.rules.state import Job

MOST_CONTAINERS = 12
Count = Annotated[int, Field(ge=1, le=inventory.MOST_IN_A_STACK, title="How many")]
Slots = Annotated[float, Field(ge=0, le=99, allow_inf_nan=False)]
Worth = Annotated[int, Field(ge=0, le=loot.MOST_WORTH, title="Worth in gold")]
Plus = Annotated[int, Field(ge=-loot.MOST_PLUS, le=loot.MOST_PLUS, title="Magic bonus")]


def burden(sheet: Sheet) -> list[str]:
    numbers = Numbers(sheet)
    told = f"{sheet.name} is Encumbered: {numbers.load.total} of {numbers.capacity} slots."
    return [told] if numbers.encumbered else []


class Find(CharacterMove):
    """Something gained for nothing. A known name brings its size, properties and worth."""

    op = "job.find"
    needs = "alive"
    name: Line
    count: Count = 1
    slots: Slots | None = None
    worth: Worth | None = None
    bonus: Plus = 0

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            # The GM can put a thing in the pack of somebody who is unconscious.
            if context.sender != context.party.chair:
                actor.check_able("awake")
            homebrew = library.homebrew_in(context.keepsakes)
            items, notes = loot.read(self.name, self.count, self.bonus, self.worth, homebrew)
            for item in items:
                if self.slots is not None:
                    item.fifths = round(self.slots * FIFTHS)
            pick_up(actor, items, notes)


def pick_up(actor: Actor, items: Sequence[Item], notes: Sequence[str] = ()) -> None:
    told = [f"{actor.name} picks up: {_listed(items)}.", *notes]
    if worths := [item.worth * item.count for item in items if item.worth is not None]:
        told.append(
            f"It is Guild property, worth {sum(worths):,} gold, to be handed in at the debriefing."
        )
    for item in items:
        inventory.put(actor.sheet, item)
    actor.tell([*told, *burden(actor.sheet)])


def _listed(items: Iterable[Item]) -> str:
    """Return "Arrows (d12) ×2 and Arrows (d6)"."""
    names = Counter(
        f"{described(item)} ({usage.label(item.supply.kind, item.supply.die)})"
        if item.supply
        else described(item)
        for item in items
    )
    return listing(name + f" ×{number}" * (number > 1) for name, number in names.items())


class Wear(CharacterMove):
    op = "job.wear"
    item: Key
    on: bool
    # In the other hand, beside a light weapon.
    second: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.rely("items", self.item, "place")
            for key in actor.sheet.items:
                actor.rely("items", key, "in_use")
            actor.tell(wearing.wear(actor.sheet, self.item, on=self.on, second=self.second))


class Attune(CharacterMove):
    op = "job.attune"
    item: Key
    on: bool

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            actor.rely("items")
            actor.tell(wearing.attune(actor.sheet, self.item, on=self.on))


class ItemMove(CharacterMove):
    item: Key = ""
    # With none, the whole stack.
    count: Count | None = None

    def within_reach(self, actor: Actor) -> Item:
        item = inventory.picked(actor.sheet, self.item)
        actor.rely("items", self.item, "place")
        if item.place == "home":
            _forbid_the_trip_home(actor)
        return item


def _forbid_the_trip_home(actor: Actor) -> None:
    actor.context.rely("evening")
    if not actor.job.home_in_reach:
        actor.forbid("Home is too far away.", "Packing is settled on the first evening.")


class MoveItem(ItemMove):
    op = "job.move_item"
    needs = "alive"
    to: Literal["carried", "stowed", "home"] = "stowed"
    container: Key = ""

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            item = self.within_reach(actor)
            if (item.place, item.container) == (self.to, self.container):
                return
            moved = described(item.model_copy(update={"count": self.count or item.count}))
            if self.to == "home":
                if item.worth is not None:
                    raise Refusal("Guild property cannot be left at home. Carry, stow or drop it.")
                _forbid_the_trip_home(actor)
            if self.to == "stowed" and self.container not in job.containers:
                raise Refusal("The party has no such container. The GM can add one.")
            inventory.move(actor.sheet, self.item, self.to, self.count, self.container)
            if self.to == "stowed":
                context.rely("containers", self.container)
                reliance.on_loads(context, job)
                if (room := room_in(job, self.container)) < 0:
                    actor.forbid(
                        f"{self.container} is {count(-room, 'slot')} too small.", "Stow less."
                    )
            verb = {
                "carried": "carries",
                "home": "leaves at home",
                "stowed": f"stows ({self.container})",
            }
            context.say(f"{actor.name} {verb[self.to]}: {moved}.", notes=burden(actor.sheet))


class HandOver(ItemMove):
    """The fallen can be relieved of their things, so the giver need not be able to act."""

    op = "job.hand_over"
    needs = "nothing"
    to: Number

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            self.within_reach(actor)
            taker = actor.companion(self.to).sheet
            if self.to == self.character or taker.fate != "alive":
                raise Refusal("Choose a companion who is still in play.")
            item = inventory.take(actor.sheet, self.item, self.count)
            inventory.receive(item)
            inventory.put(taker, item)
            actor.tell([f"From {actor.name} to {taker.name}: {described(item)}.", *burden(taker)])


class Discard(ItemMove):
    op = "job.discard"
    needs = "nothing"
    used: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            if self.within_reach(actor).supply and self.used:
                raise Refusal("That has a usage die. Tap it on the front of the sheet to roll it.")
            if self.used:
                actor.check_able("awake")
                magic = equipment.magic_of(actor.at_hand(self.item))
                if magic and magic.kind != "ammunition":
                    raise Refusal("That is magic. Use it by its own button, so that it works.")
            item = inventory.take(actor.sheet, self.item, 1 if self.used else self.count)
            notes = ["It will pay nothing at the debriefing."] * (item.worth is not None)
            verb = "uses up" if self.used else "drops"
            context.say(f"{actor.name} {verb}: {described(item)}.", notes=notes)


class Reassess(CharacterMove):
    """Correct an item's name, size or worth."""

    op = "job.reassess"
    needs = "nothing"
    item: Key
    name: OptionalName = ""
    slots: Slots | None = None
    worth: Worth | None = None
    ordinary: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        with self.acting(job, context) as actor:
            item = inventory.held(actor.sheet, self.item)
            if self.ordinary and item.worth is not None and context.sender != context.party.chair:
                actor.forbid("The GM decides what is not Guild property.", "Ask them.")
            item.name = self.name or item.name
            if self.ordinary or self.worth is not None:
                item.worth = None if self.ordinary else self.worth
            if self.slots is not None:
                item.fifths = round(self.slots * FIFTHS)
            worth = (
                "no great value" if item.worth is None else f"Guild property, {item.worth:,} gold"
            )
            text = f"{actor.name} takes stock. {item.name}: size {item.fifths / FIFTHS:g}, {worth}."
            context.say(text, notes=burden(actor.sheet))


class SetContainer(JobMove):
    """Add or resize a cart, a boat or a cache. With no slots it is gone."""

    op = "job.set_container"
    who = Who.GM
    name: Name
    slots: int = Field(ge=0, le=9999)

    def apply(self, job: Job, context: MoveContext) -> None:
        if self.slots < job.containers.get(self.name, 0):
            reliance.on_loads(context, job)
        job.containers[self.name] = self.slots
        if len(job.containers) > MOST_CONTAINERS:
            raise Refusal(f"A party has at most {MOST_CONTAINERS} containers. Remove one first.")
        stowed = (item.container for m in job.members.values() for item in m.sheet.items.values())
        if room_in(job, self.name) < 0 or (not self.slots and self.name in stowed):
            raise Refusal(f"{self.name} holds more than that. Unload it first.")
        if not self.slots:
            del job.containers[self.name]
        context.say(f"{self.name}: {count(self.slots, 'slot') if self.slots else 'gone'}.")


MOVES = (Find, Wear, Attune, MoveItem, HandOver, Discard, Reassess, SetContainer)
