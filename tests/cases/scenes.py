"""A scene of foes, for the cases that the resolver answers."""

from games.engine.dice import Dice
from guild.fifth_edition.combat import resolver
from guild.fifth_edition.combat.creatures import Enemy
from guild.fifth_edition.combat.kept_dice import KeptDice
from guild.fifth_edition.combat.scene import Scene
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.srd import HARM_TABLES
from guild.fifth_edition.vocabulary.entries import Monster

KEY = "monster:own-1"


def foe(key, block, **stored):
    monster = Monster(name=key, ac=10, cr=0, **block)
    own = {KEY: monster.model_dump_json()}
    numbers = {"hp": monster.hp, "max_hp": monster.hp, "initiative": 0, "keeper": 1}
    return Enemy(key, Foe(name=key, monster=KEY, homebrew=own, **numbers, **stored))


def scene_of(*creatures):
    dice = KeptDice(Dice(lambda sides: sides), {}, knows_all=True)
    return Scene({each.key: each for each in creatures}, dice, HARM_TABLES, 1, 0, (), resolver.run)
