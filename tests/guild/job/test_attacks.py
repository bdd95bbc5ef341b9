"""Weapons, conditions and hit points. With `faces`, the GM is asked for every die in order."""

import pytest

from guild.fifth_edition import checks, growth
from guild.fifth_edition.attacks import attacks
from guild.fifth_edition.numbers import Numbers
from tests.guild.job.fighting import Fight, hero

pytestmark = pytest.mark.django_db


def test_an_attack_is_compared_with_armour_class_and_dealt_in_one_entry_that_one_undo_takes_back():
    fight = Fight(hero("Fighter", 1, "longbow", "arrows", dex=14))
    [goblin] = fight.add("goblin")
    before = fight.state
    entry = fight.act("Sam", 1, "weapon:longbow", goblin, faces=[15, 3, 1])
    assert (fight.last.verdict, fight.state.foes[goblin].hp) == ("Hit, 5 damage.", 2)
    assert "bloodied" in fight.told
    assert fight.sheet(1).items["arrows"].supply.die == "d10"
    fight.undo("Sam", entry)
    assert fight.state == before
    fight.act("Sam", 1, "weapon:longbow", goblin, faces=[5, 9])
    assert (fight.last.verdict, fight.state.foes[goblin].hp) == ("Miss.", 7)


def test_a_greatsword_slings_the_shield_and_a_longsword_takes_it_up_again():
    fight = Fight(hero("Barbarian", 1, "greatsword", "longsword", "shield"))
    assert fight.creature(1).ac == 12
    fight.act("Mara", 1, "weapon:greatsword")
    assert fight.creature(1).ac == 10
    fight.act("Mara", 1, "weapon:longsword")
    assert fight.creature(1).ac == 12


def test_a_monk_strikes_unarmed_with_dexterity_and_a_d4():
    strike = attacks(Numbers(hero("Monk", dex=16, str=13)))["unarmed"]
    assert (strike.bonus, strike.amount) == (5, "1d4+3")


def test_an_off_hand_dagger_adds_no_ability():
    fight = Fight(hero("Wizard", 1, "dagger", "dagger", dex=16))
    [ogre] = fight.add("ogre")
    fight.act("Sam", 1, "weapon:dagger/off-hand", ogre, faces=[15, 2])
    assert fight.last.verdict == "Hit, 2 damage."


def test_damage_is_never_less_than_none():
    fight = Fight(hero("Wizard", str=6))
    [ogre] = fight.add("ogre")
    fight.act("Sam", 1, "weapon:unarmed", ogre, faces=[19])
    assert (fight.state.foes[ogre].hp, "−1" in fight.told) == (59, False)


def test_a_poisoned_attacker_rolls_two_dice_and_keeps_the_worse():
    fight = Fight(hero("Fighter"))
    [ogre] = fight.add("ogre")
    fight.tap("Mara", "job.set_condition", character=1, condition="poisoned", on=True)
    fight.act("Sam", 1, "weapon:unarmed", ogre, faces=[19, 2])
    assert (fight.last.verdict, "Disadvantage: poisoned." in fight.told) == ("Miss.", True)


def test_cover_and_long_range_are_the_tables_call():
    fight = Fight(hero("Wizard", 1, "sling", "sling-bullets"))
    [ogre] = fight.add("ogre")
    fight.act("Sam", 1, "weapon:sling", ogre, switches=["half-cover"], faces=[10, 9])
    assert fight.last.verdict == "Miss."
    fight.act("Sam", 1, "weapon:sling", ogre, switches=["long-range"], faces=[19, 2, 9])
    assert fight.last.verdict == "Miss."


def test_darts_run_down_on_a_usage_die():
    fight = Fight(hero("Monk", 1, *["dart"] * 10))
    fight.act("Sam", 1, "weapon:dart", faces=[1, 2])
    assert fight.sheet(1).items["dart"].supply.die == "d10"


def test_a_critical_sneak_attack_doubles_every_die():
    fight = Fight(hero("Rogue", 3, "dagger", dex=16))
    [ogre] = fight.add("ogre")
    fight.act("Sam", 1, "weapon:dagger", ogre, edge="advantage", faces=[20, 1, 4, 4, 6, 6, 6, 6])
    assert [face.sides for face in fight.last.faces] == [20, 20, 4, 4, 6, 6, 6, 6]
    assert fight.last.verdict == "Critical hit, 35 damage."


def test_rage_adds_damage_halves_blades_and_is_counted():
    fight = Fight(hero("Barbarian", 1, "greataxe", str=16))
    [ogre] = fight.add("ogre")
    fight.act("Mara", 1, "feature:barbarian.rage")
    fight.act("Sam", 1, "weapon:greataxe", ogre, faces=[15, 5])
    assert fight.last.verdict == "Hit, 10 damage."
    fight.act("Sam", ogre, "action/greatclub", 1, faces=[15, 4, 3])
    assert fight.sheet(1).hp == 12 - 11 // 2
    fight.act("Mara", 1, "feature:barbarian.rage")
    assert "Rage is used up" in fight.cannot("Mara", 1, "feature:barbarian.rage")
    fight.tap("Sam", "job.rest", everyone=True, length="long")
    assert (fight.effects(1), fight.sheet(1).used) == ([], {})


def test_somebody_who_drops_and_is_healed_is_awake_and_prone():
    fight = Fight(hero("Fighter"), hero("Cleric", spells=["healing-word"]))
    fight.tap("Sam", "job.damage", characters=[1], amount=10)
    fight.act("Tom", 2, "spell:healing-word", 1)
    assert fight.creature(1).conditions == {"prone"}
    fight.act("Mara", 1, "feature:everyone.stand-up")
    assert not fight.creature(1).conditions


def test_exhaustion_hinders_death_saves_and_passive_perception():
    fight = Fight(hero("Wizard"))
    fight.tap("Mara", "job.set_fatigue", character=1, level=1)
    sheet = fight.sheet(1).copied()
    growth.set_training(sheet, "perception", 0)
    assert checks.passive_perception(Numbers(sheet)) == 5
    fight.tap("Mara", "job.set_fatigue", character=1, level=2)
    fight.tap("Sam", "job.damage", characters=[1], amount=6)
    fight.tap("Mara", "job.death_save", character=1, faces=[18, 4])
    assert fight.last.verdict == "Failure."


def test_the_unconscious_make_no_checks_and_fail_dexterity_saves():
    fight = Fight(hero("Fighter"), hero("Rogue"))
    fight.tap("Sam", "job.damage", characters=[1], amount=10)
    fight.tap("Sam", "job.call", characters=[1, 2], test="athletics", dc=10)
    assert fight.state.call.asked == (2,)
    fight.tap("Sam", "job.call", characters=[1, 2], test="save:dex", dc=1)
    assert (fight.state.call.totals, "fails, being unconscious" in fight.told) == ({1: 0}, True)


def test_jack_of_all_trades_helps_initiative_and_no_save():
    numbers = Numbers(hero("Bard", 2, dex=14))
    assert (numbers.initiative, numbers.save("str")) == (3, 0)


def test_the_slower_of_two_attacks_on_a_falling_foe_costs_nothing():
    fight = Fight(hero("Fighter", str=20), hero("Wizard", spells=["magic-missile"]))
    [rat] = fight.add("rat")
    fight.act("Sam", 1, "weapon:unarmed", rat, faces=[15])
    assert "already down" in fight.cannot("Tom", 2, "spell:magic-missile", rat)


def test_a_foe_with_no_armour_class_is_the_gms_to_decide():
    fight = Fight(hero("Fighter", str=16))
    foe = f"foe-{fight.tap('Sam', 'job.add_foes', name='Thing', hp=9)}-00"
    entry = fight.act("Mara", 1, "weapon:unarmed", foe, faces=[10])
    assert (fight.last.verdict, fight.state.foes[foe].hp) == ("15 to hit, 4 damage.", 9)
    fight.rule(entry, "hit")
    assert fight.state.foes[foe].hp == 5


def test_wild_shape_takes_damage_first_and_passes_on_the_rest():
    fight = Fight(hero("Druid", 2))
    full = fight.sheet(1).hp
    assert "too strong" in fight.cannot("Mara", 1, "feature:druid.wild-shape", beast="monster:lion")
    fight.act("Mara", 1, "feature:druid.wild-shape", beast="monster:wolf")
    assert fight.creature(1).ac == 13
    fight.act("Mara", 1, "action/bite")
    fight.tap("Sam", "job.damage", characters=[1], amount=11 + 3)
    assert (fight.sheet(1).hp, fight.effects(1)) == (full - 3, [])


def test_an_off_hand_attack_does_not_follow_a_rapier():
    fight = Fight(hero("Rogue", 1, "rapier", "dagger", "dagger"))
    fight.start()
    fight.act("Mara", 1, "weapon:rapier")
    assert "light weapon" in fight.cannot("Mara", 1, "weapon:dagger/off-hand")
