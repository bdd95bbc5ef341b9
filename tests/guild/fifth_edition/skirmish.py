"""The resolver with no job round it: one character, a friend and some foes, and loaded dice."""

from games.engine.dice import Dice
from guild.fifth_edition import library
from guild.fifth_edition.combat import lasting, options, paying, resolver, turns
from guild.fifth_edition.combat.creatures import Enemy, Hero
from guild.fifth_edition.combat.kept_dice import KeptDice
from guild.fifth_edition.combat.option import of_spell
from guild.fifth_edition.combat.scene import Scene, Use
from guild.fifth_edition.combat.stored import Amendments, Foe, Order, Reaction
from guild.fifth_edition.srd import HARM_TABLES
from guild.fifth_edition.vocabulary.entries import Monster, Spell
from tests.guild.fifth_edition.cast import character


class Skirmish:
    """The creatures are "hero", "friend", and each foe under its stat block's name."""

    def __init__(self, calling, level, *monsters):
        scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 15)
        self.stored = {
            "hero": character("Human", calling, level, "Ash", **scores),
            "friend": character("Human", "Fighter", 5, "Bo", **scores),
        }
        for name in monsters:
            block = library.find(f"monster:{name}", Monster)
            numbers = {"hp": block.hp, "max_hp": block.hp, "initiative": 0, "keeper": 1}
            self.stored[name] = Foe(name=block.name, monster=f"monster:{name}", **numbers)
        self.clock = self.number = 0

    def __getitem__(self, key):
        stored = self.stored[key]
        return Enemy(key, stored) if isinstance(stored, Foe) else Hero(key, stored)

    def scene(self, turn, d20=10, die=3, taking=()):
        """Every d20 shows `d20`, and every other die `die`, unless that is a function."""
        self.number += 1
        roll = die if callable(die) else lambda sides: min(die, sides)
        dice = KeptDice(Dice(lambda sides: d20 if sides == 20 else roll(sides)), {}, knows_all=True)
        creatures = {key: self[key] for key in self.stored}
        scene = Scene(creatures, dice, HARM_TABLES, self.number, self.clock, [turn], resolver.run)
        scene.amendments = Amendments(reactions=[Reaction(**each.model_dump()) for each in taking])
        return scene

    def act(self, by, option, *targets, d20=10, die=3, taking=(), **order):
        scene = self.scene(by, d20, die, taking)
        resolver.perform(scene, Order(by=[by], option=option, targets=list(targets), **order))
        return scene

    def cast(self, by, spell, *targets, slot=0, switches=(), **dice):
        """Its first way, whether or not they know it, and at no cost."""
        scene, key = self.scene(by, **dice), f"spell:{spell}"
        caster = scene.creatures[by]
        option = next(of_spell(key, key, library.find(key, Spell)))._replace(ability="cha")
        use = Use("cast", caster, option, paying.values(caster, option, slot))
        use.switches = frozenset(switches)
        resolver.run(scene, use, [scene.creatures[key] for key in targets])
        lasting.sweep(scene)
        return scene

    def wait(self, rounds):
        self.clock += rounds
        turns.pass_time(self.scene(""))

    def effects(self, key):
        return sorted(each.lasting.name for each in self[key].running)

    def lost(self, key):
        return self[key].max_hp - self.stored[key].hp

    def option(self, key, name):
        return next(each.key for each in options.options(self[key]) if name in each.name)


def told(scene):
    return " ".join(line.working for line in scene.lines if line.working)
