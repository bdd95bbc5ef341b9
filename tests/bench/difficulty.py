"""The estimate of a fight's difficulty, against fights played out by the resolver.

    python -m tests.bench.difficulty [fights]

Each is between rolled rookies, trained to a level, and monsters picked at random. Everybody takes
their most harmful option. The party gangs up on the weakest foe, and the foes pick at random.
Nobody heals, reacts, flees or uses the ground.
"""

import random
import statistics
import sys

from games.engine.dice import Dice
from games.engine.refusal import Refusal
from guild.fifth_edition import growth, library
from guild.fifth_edition.combat import options, paying, resolver, turns
from guild.fifth_edition.combat.creatures import Enemy, Hero
from guild.fifth_edition.combat.forecast import worth
from guild.fifth_edition.combat.kept_dice import KeptDice
from guild.fifth_edition.combat.scene import Scene
from guild.fifth_edition.combat.stored import Foe, Order
from guild.fifth_edition.srd import HARM_TABLES
from guild.fifth_edition.vocabulary.entries import Monster
from guild.noticeboard.rules import difficulty
from guild.noticeboard.rules.outline import FoeGroup
from guild.noticeboard.rules.threats import needs_an_opening
from guild.roster.rules.rookies import ROOKIE_TABLES, roll_rookie

MOST_ROUNDS = 12


def rolled_party(chance, level, size):
    dice = Dice(lambda sides: chance.randint(1, sides))
    sheets = [roll_rookie(ROOKIE_TABLES, dice) for _ in range(size)]
    for sheet in sheets * (level - 1):
        growth.level_up(sheet)
    return sheets


def _ranked(creature):
    """Its harmful options, best first."""

    def harm(option):
        attacks = paying.attacks_left(creature) if option.kind == "weapon" else 1
        return worth(creature, option).harm * attacks

    usable = (each for each in options.options(creature) if not each.trigger)
    timely = (each for each in usable if each.time in ("action", "bonus") and each.kind != "basic")
    hurting = (o for o in timely if o.action.sequence or any(s.damage for s in o.action.steps))
    aimed = (o for o in hurting if o.action.aim == "foe" and not needs_an_opening(o.action))
    return sorted(aimed, key=harm, reverse=True)


def _take_turn(scene, by, ranked, chance):
    for listed in ranked:
        while by.able and not paying.time_spent(by, listed):
            others = [c for c in scene.creatures.values() if c.is_foe != by.is_foe and c.stored.hp]
            option = options.named(by, listed.key)
            if not others or option is None or paying.obstacle(by, option):
                break
            chance.shuffle(others)
            if not by.is_foe:
                others.sort(key=lambda each: each.stored.hp)
            immune = others[0].monster.immune if others[0].monster else ()
            if option.action.damage and option.action.damage.keys() <= set(immune):
                break
            area = option.action.targets == "0"
            most = (len(others) + 1) // 2 if area else len(option.action.sequence) or 1
            targets = [each.key for each in others[:most]]
            try:
                resolver.perform(scene, Order(by=[by.key], option=option.key, targets=targets))
            except Refusal:
                break


def play(sheets, groups, chance):
    """The share of its hit points that the party lost, whether any dropped, and whether all did."""
    party = {str(n): Hero(str(n), sheet.copied()) for n, sheet in enumerate(sheets)}
    creatures = dict(party)
    for group in groups:
        hp = library.find(group.monster, Monster).hp
        for _ in range(group.count):
            foe = Foe(name="Foe", hp=hp, max_hp=hp, initiative=0, keeper=1, monster=group.monster)
            key = f"foe-{len(creatures)}"
            creatures[key] = Enemy(key, foe)
    ranked = {key: _ranked(each) for key, each in creatures.items()}
    order = chance.sample(list(creatures), len(creatures))
    dice = Dice(lambda sides: chance.randint(1, sides))
    for number, key in enumerate(order * MOST_ROUNDS, 1):
        if len({each.is_foe for each in creatures.values() if each.stored.hp}) < 2:
            break
        kept, clock = KeptDice(dice, {}, knows_all=True), number // len(order)
        scene = Scene(creatures, kept, HARM_TABLES, number, clock, [key], resolver.run)
        turns.start(scene, [creatures[key]])
        _take_turn(scene, creatures[key], ranked[key], chance)
        turns.end(scene, [creatures[key]])
    left = [each.stored.hp for each in party.values()]
    return 1 - sum(left) / sum(sheet.hp for sheet in sheets), not all(left), not any(left)


def trials(fights, seed=1):
    """Each fight's party and foes, and what came of it."""
    chance = random.Random(seed)
    monsters = [(key, each.cr) for key, each in library.every("monster", Monster) if each.cr]
    while fights:
        level = chance.randint(1, 10)
        sheets = rolled_party(chance, level, chance.randint(2, 6))
        party = tuple(map(difficulty.adventurer, sheets))
        for _ in range(20):
            fitting = [key for key, cr in monsters if level / 12 <= cr <= level + 1]
            kinds = chance.sample(fitting, chance.randint(1, 2))
            groups = [FoeGroup(monster=key, count=chance.choice((1, 1, 2, 3, 5))) for key in kinds]
            if difficulty.strain(difficulty.squads_of(groups), party) < 1.8:
                yield party, groups, play(sheets, groups, chance)
                fights -= 1
                break


def report(results):
    rows = [(difficulty.strain(difficulty.squads_of(g), p), *played) for p, g, played in results]
    print("| Band | Fights | Estimated | Lost | Somebody drops | Everybody drops |")
    for name in (*dict(difficulty.BANDS), difficulty.BEYOND):
        if found := [row for row in rows if difficulty.band(row[0]) == name]:
            means = (f"{statistics.mean(column):.0%}" for column in zip(*found, strict=True))
            print(f"| {name} | {len(found)} | {' | '.join(means)} |")
    estimated, lost = [min(1, row[0]) for row in rows], [row[1] for row in rows]
    error = statistics.median(abs(a - b) for a, b in zip(estimated, lost, strict=True))
    print(f"Correlation {statistics.correlation(estimated, lost):.2f}; median error {error:.0%}.")


if __name__ == "__main__":
    report(list(trials(int(sys.argv[1]) if sys.argv[1:] else 1000)))
