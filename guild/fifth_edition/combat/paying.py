"""What an option costs: a turn's action, uses, a spell slot, ammunition, and burnout."""

from typing import NamedTuple

from games.engine.refusal import Refusal
from games.engine.text import count
from guild.fifth_edition import attacks, equipment, inventory, library, usage
from guild.fifth_edition.catalogue import GOODS, WEAPONS
from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.scene import Scene, Use, say
from guild.fifth_edition.combat.stored import Choices, Line
from guild.fifth_edition.numbers import PACT
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.entries import Monster

RITUAL = "ritual"
HIGHEST_REGAINED = 5
# The keys in `used` of what a creature gets back when its turn starts.
ECONOMY = ("action", "attacks", "bonus", "reaction", "legendary")
RECHARGES = {
    "turn": "next turn",
    "short": "on a short rest",
    "dawn": "at dawn",
    "long": "on a long rest",
    "4-6": "on a 4 to 6 as its turn starts",
    "5-6": "on a 5 or 6 as its turn starts",
    "6": "on a 6 as its turn starts",
}


class Obstacle(NamedTuple):
    reason: str
    advice: str = ""


def slots_left(creature: Creature, slot: str) -> int:
    return creature.spell_slots.get(slot, 0) - creature.stored.slots_used.get(slot, 0)


def slot_choices(creature: Creature, option: Option) -> list[str]:
    """The slots that it could use now, the cheapest first."""
    if not (option.slotted or option.price.slot):
        return [RITUAL] * option.ritual
    slots, used = creature.slots_in_order, creature.stored.slots_used
    if option.price.slot == "regains":
        spent = [key for key, _, _ in slots if key != PACT and used.get(key, 0) > 0]
        low = (key for key in spent if int(key) <= HIGHEST_REGAINED)
        left = option.pool.left if option.pool else 0
        return [key for key in low if cost(creature, option, int(key)) <= left or not option.pool]
    least = spell.level if (spell := option.spell) else 1
    fitting = [key for key, level, most in slots if level >= least and most > used.get(key, 0)]
    return fitting * takes_slot(option) + [RITUAL] * option.ritual


def takes_slot(option: Option) -> bool:
    return option.slotted or option.price.slot == "spends"


def values(creature: Creature, option: Option, slot: int = 0, points: int = 1) -> dict[str, int]:
    """For its formulas, from a slot of this level; by default, the least."""
    found = creature.values(option.own, option.ability)
    if option.granted_by:
        return found | ({"points": points} if option.price.points else {})
    found |= {"points": points, "slot": slot or (option.spell.level if option.spell else 1)}
    if creature.monster:
        found["halved"] = int(creature.bloodied)
    if option.price.at:
        found["slot"] = min(9, formulas.number(option.price.at, found))
    return found


def cost(creature: Creature, option: Option, slot: int = 0, points: int = 1) -> int:
    return max(0, formulas.number(option.price.cost, values(creature, option, slot, points)))


def most_points(creature: Creature, option: Option) -> int:
    most = formulas.number(option.price.points, values(creature, option))
    while option.pool and most > 1 and cost(creature, option, 0, most) > option.pool.left:
        most -= 1
    return most


def legendary_left(creature: Creature) -> int:
    most = creature.monster.legendary if creature.monster else 0
    return most - creature.stored.used.get("legendary", 0)


def attacks_left(creature: Creature) -> int:
    """In an Attack action that has begun, or in a new one."""
    most = max(1, creature.rules.about("attacks").least)
    made = creature.stored.used.get("attacks", 0)
    return most - made if made else most * (creature.stored.used.get("action", 0) < 1)


def time_spent(creature: Creature, option: Option) -> bool:
    """Whether this turn has no room left for it. That warns, and never forbids."""
    if option.kind == "weapon" and option.time == "action":
        return attacks_left(creature) < 1
    return option.time in ECONOMY[:4] and creature.stored.used.get(option.time, 0) > 0


def obstacle(creature: Creature, option: Option, slot: int = 0, points: int = 1) -> Obstacle | None:
    """Why the rules forbid it just now. It both greys a button and refuses its command."""
    name, pool = creature.name, option.pool
    involuntary = option.time == "free" and (
        creature.is_foe or option.granted_by or option.price.trigger
    )
    if not creature.able and not involuntary:
        return Obstacle(
            f"{name} is {'down' if creature.dead else 'incapacitated'}, and cannot act."
        )
    if option.time == "reaction" and (stopped := creature.rules.about("reaction").doing("block")):
        return Obstacle(f"{name} has no reactions: {stopped[0]}.")
    if option.time == "legendary" and cost(creature, option) > legendary_left(creature):
        return Obstacle(f"{name} has too few legendary actions left.", "Its turn refills them.")
    if (
        pool
        and (1 if option.time == "legendary" else cost(creature, option, slot, points)) > pool.left
    ):
        back = f"It comes back {RECHARGES[pool.recharge]}." if pool.recharge in RECHARGES else ""
        state = f"has only {pool.left} left" if pool.left else "is used up"
        return Obstacle(f"{pool.name} {state}.", back)
    if option.spell and option.kind != "item":
        if stopped := creature.rules.about("casting").doing("block"):
            return Obstacle(f"{name} cannot cast spells: {stopped[0]}.")
        if isinstance(creature, Hero) and creature.stored.burnout == "empty":
            return Obstacle(*usage.SPENT["burnout"])
    if (takes_slot(option) or option.price.slot) and not slot_choices(creature, option):
        if option.price.slot == "regains":
            return Obstacle(f"{name} has no spent slot that this can bring back.")
        return Obstacle(f"{name} has no slot left for {option.name}.", "A rest brings them back.")
    if isinstance(creature, Hero) and option.attack and option.attack.way == "off-hand":
        items = creature.stored.items
        heavy = [k for k in creature.numbers.outfit.weapons if not WEAPONS[items[k].base].light]
        if heavy and creature.stored.used.get("action", 0) > 0:
            return Obstacle("An off-hand attack follows only an attack with a light weapon.")
    if isinstance(creature, Hero) and option.attack and (fires := option.attack.fires):
        sheet = creature.stored
        loose = (i for i in sheet.items.values() if i.base == fires and i.place == "carried")
        if not attacks.quiver(sheet, fires) and all(item.supply for item in loose):
            reason = f"{name} is carrying no {GOODS[fires].name.lower()}."
            return Obstacle(reason, "Buy, craft or loot some first.")
    return None


def _slot(scene: Scene, creature: Creature, option: Option, wanted: str) -> str:
    possible = slot_choices(creature, option)
    if not (takes_slot(option) or option.price.slot or option.ritual):
        return ""
    if wanted in creature.spell_slots and slots_left(creature, wanted) < 1 and takes_slot(option):
        level = creature.slot_level(wanted)
        scene.forbid(creature, f"{creature.name} has no level {level} slot left.", "Use another.")
    elif wanted and wanted not in possible:
        raise Refusal(f"{creature.name} has no such slot for {option.name}. Choose another.")
    # A ritual takes ten minutes, so it is never chosen unasked for a spell that has slots.
    if not wanted and possible == [RITUAL] and option.slotted:
        raise Refusal(f"{creature.name} has no slot left for {option.name}. Cast it as a ritual.")
    return wanted or next(iter(possible), "")


def beast_error(creature: Creature, option: Option, key: str) -> str | None:
    limits = [
        step.effect.beast for step in option.action.steps if step.effect and step.effect.beast
    ]
    if not limits:
        return None
    beast = library.find(key, Monster, option.homebrew)
    if beast is None or not beast.is_beast:
        return "Choose a beast first."
    too_strong = beast.cr * 4 > formulas.number(limits[0], values(creature, option))
    return f"{beast.name} is too strong a shape. Choose a weaker beast." if too_strong else None


def pay(scene: Scene, id: str, by: Creature, option: Option, chosen: Choices) -> Use:
    slot = _slot(scene, by, option, chosen.slot)
    level = by.slot_level(slot) if slot not in ("", RITUAL) else 0
    points = (chosen.points or 1) if option.price.points else 1
    if points > max(1, formulas.number(option.price.points, values(by, option))):
        raise Refusal(f"That is more than {option.name} allows. Choose fewer.")
    if reason := beast_error(by, option, chosen.beast):
        raise Refusal(reason)
    if stopped := obstacle(by, option, level, points):
        scene.forbid(by, *stopped)
    use = Use(id, by, option, values(by, option, level, points), beast=chosen.beast)
    line = scene.line(f"{id}:cost", by, by)
    _spend_time(scene, use, line)
    if option.pool and (scene.turn or option.pool.recharge != "turn"):
        option.pool.spend(1 if option.time == "legendary" else cost(by, option, level, points))
    if level:
        used = by.stored.slots_used
        used[slot] = used.get(slot, 0) + (-1 if option.price.slot == "regains" else 1)
    if option.price.slot == "regains":
        say(line, f"A level {level} slot comes back.")
    if slot == RITUAL:
        say(line, "As a ritual, it takes 10 minutes longer, and no slot.")
    if not isinstance(by, Hero):
        return use
    with scene.dice.rolling(line.id, certain=True):
        use.burnt = _burn(scene, by, level, line) if option.spell and level else 0
    if option.attack and option.attack.fires:
        use.shot = chosen.shot
    if option.consumes and option.item in by.stored.items:
        inventory.take(by.stored, option.item, 1)
    return use


def _spend_time(scene: Scene, use: Use, line: Line) -> None:
    by, option = use.by, use.option
    used = by.stored.used
    if not scene.turn or option.time not in ECONOMY:
        return
    if option.time == "legendary":
        used["legendary"] = used.get("legendary", 0) + cost(by, option)
        return
    # Out of turn, an attack is an opportunity attack, and anything else was readied.
    time = option.time if by.key in scene.turn else "reaction"
    striking = time == "action" and option.kind == "weapon"
    if used.get(time, 0) > 0 and not (striking and attacks_left(by)):
        name = {"bonus": "bonus action"}.get(time, time)
        say(line, f"That is a second {name}, which the table may not allow.")
    if striking and used.get("attacks", 0) and attacks_left(by):
        used["attacks"] += 1
    else:
        used[time] = used.get(time, 0) + 1
        used |= {"attacks": 1} if striking else {}
    if striking and not attacks_left(by):
        del used["attacks"]


def _burn(scene: Scene, hero: Hero, level: int, line: Line) -> int:
    sheet = hero.stored
    if sheet.burnout == "empty":
        return 0
    used = usage.use("burnout", sheet.burnout, scene.dice)
    if used.shrank and scene.charm(hero):
        say(line, f"The warding charm is used up, and rerolls a {used.face}.")
        used = usage.use("burnout", sheet.burnout, scene.dice)
    sheet.burnout = used.after
    say(line, used.told("Burnout"))
    if used.after != "empty":
        return 0
    damage = sum(face.value for face in scene.dice.roll(level, 4, "burnout damage"))
    say(line, f"The spell works, and costs {count(damage, 'hit point')}.")
    return damage


def take_up(scene: Scene, use: Use) -> None:
    """Draw the weapon, which may sling a shield; and take out any special ammunition."""
    hero, attack = use.by, use.option.attack
    if not isinstance(hero, Hero) or attack is None or attack.item not in hero.stored.items:
        return
    sheet, line = hero.stored, scene.line(f"{use.id}:hands", hero, hero)
    shielded = hero.numbers.outfit.shield
    equipment.wield(sheet, attack.item, second=attack.way == "off-hand")
    hero.refresh()
    if shielded != hero.numbers.outfit.shield:
        done = "slings the shield" if shielded else "takes up the shield again"
        say(line, f"{hero.name} {done}: armour class {hero.ac}.")
    if not attack.fires:
        return
    if attack.fires == sheet.items[attack.item].base:
        inventory.count_by_die(sheet, attack.fires)
    if not use.shot and not attacks.quiver(sheet, attack.fires):
        loose = (k for k, i in sheet.items.items() if i.base == attack.fires and not i.supply)
        use.shot = next((key for key in loose if sheet.items[key].place == "carried"), "")
    if use.shot:
        shot = inventory.held(sheet, use.shot)
        if shot.base != attack.fires or shot.place != "carried" or shot.supply:
            raise Refusal(f"That weapon cannot fire {shot.name}. Choose other ammunition.")


def fire(scene: Scene, use: Use) -> None:
    """Roll the ammunition's usage die, or use up a special shot."""
    hero, attack = use.by, use.option.attack
    if not isinstance(hero, Hero) or attack is None or not attack.fires:
        return
    sheet, line = hero.stored, scene.line(f"{use.id}:shot", hero, hero)
    if use.shot:
        say(line, f"Fired: {inventory.described(inventory.take(sheet, use.shot, 1))}.")
    elif stack := attacks.quiver(sheet, attack.fires):
        supply = inventory.supply_of(sheet, stack)
        with scene.dice.rolling(line.id, certain=True):
            used = usage.use(supply.kind, supply.die, scene.dice)
        supply.die = used.after
        say(line, used.told(sheet.items[stack].name))
