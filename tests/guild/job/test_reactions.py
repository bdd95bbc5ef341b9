"""Offers and rulings, which work a move out again with the dice that it had."""

import pytest

from games.engine.dice import FacesNeeded
from games.table.actions.script import Script
from tests.guild.job.conftest import order
from tests.guild.job.fighting import Fight, hero

pytestmark = pytest.mark.django_db
SAFE = 12


def wizard_among_goblins():
    fight = Fight(hero("Wizard", 3, spells=["shield"], race="Gnome"), hero("Fighter"))
    goblins = fight.add("goblin", 2)
    fight.start()
    fight.next_turn()
    fight.next_turn()
    return fight, goblins, fight.sheet(1).hp


def test_shield_still_works_after_the_table_has_played_on():
    fight, (one, other), full = wizard_among_goblins()
    fight.act("Sam", one, "action/scimitar", 1, faces=[8, 6])
    fight.act("Sam", other, "action/scimitar", 1, faces=[9, 6, 1])
    fight.next_turn()
    assert fight.sheet(1).hp == 0
    before = fight.state
    entry = fight.react("Mara", 1, "shield", faces=[SAFE])
    sheet = fight.sheet(1)
    assert (sheet.hp, sheet.wounds, sheet.slots_used) == (full, {}, {"1": 1})
    assert (fight.whose, fight.effects(1), fight.offered(1)) == ("Wizard", [], [])
    fight.undo("Sam", entry)
    assert fight.state == before


def test_shield_is_not_offered_when_it_would_not_help():
    fight, (one, _), _ = wizard_among_goblins()
    fight.act("Sam", one, "action/scimitar", 1, faces=[11, 1])
    fight.act("Sam", one, "action/scimitar", 1, faces=[2])
    assert fight.offered(1) == []


def test_an_offer_can_be_declined_and_lapses_by_itself():
    fight, (one, _), _ = wizard_among_goblins()
    entry = fight.act("Sam", one, "action/scimitar", 1, faces=[8, 1])
    [(_, offer)] = fight.offered(1)
    assert "not your character" in fight.refused("Tom", "job.react", entry=entry, **dict(offer))
    fight.tap("Mara", "job.decline", entry=entry, by="1")
    assert fight.offered(1) == []
    entry = fight.act("Sam", one, "action/scimitar", 1, faces=[8, 1])
    fight.next_turn()
    fight.next_turn()
    assert "Too late" in fight.refused("Mara", "job.react", entry=entry, **dict(offer))


def test_a_change_made_by_hand_is_never_overwritten():
    fight, (one, _), _ = wizard_among_goblins()
    entry = fight.act("Sam", one, "action/scimitar", 1, faces=[8, 1])
    fight.tap("Sam", "job.set_fate", character=1, fate="dead")
    [(_, offer)] = fight.offered(1)
    assert "Too late" in fight.refused("Mara", "job.react", entry=entry, **dict(offer))


def test_divine_smite_adds_to_the_hit_and_is_refunded_if_the_gm_rules_a_miss():
    fight = Fight(hero("Paladin", 2))
    [zombie] = fight.add("ogre-zombie")
    entry = fight.act("Mara", 1, "weapon:unarmed", zombie, faces=[15])
    fight.react("Mara", 1, "smite", faces=[4, 4, 4])
    assert (fight.state.foes[zombie].hp, fight.sheet(1).slots_used) == (85 - 13, {"1": 1})
    fight.rule(entry, "miss")
    assert (fight.state.foes[zombie].hp, fight.sheet(1).slots_used) == (85, {})


def test_sneak_attack_is_offered_without_advantage_once_a_turn():
    fight = Fight(hero("Rogue", 1, "dagger"))
    [ogre] = fight.add("ogre")
    fight.start()
    fight.act("Sam", 1, "weapon:dagger", ogre, faces=[15, 1])
    fight.react("Mara", 1, "sneak", faces=[6])
    assert fight.last.verdict == "Hit, 7 damage."
    fight.act("Sam", 1, "weapon:dagger", ogre, faces=[15, 1])
    assert fight.offered(1) == []


def test_uncanny_dodge_halves_the_blow():
    fight = Fight(hero("Rogue", 5))
    [ogre], full = fight.add("ogre"), fight.sheet(1).hp
    fight.act("Sam", ogre, "action/greatclub", 1, faces=[15, 5, 6])
    fight.react("Mara", 1, "uncanny")
    assert fight.sheet(1).hp == full - 15 // 2


@pytest.mark.parametrize("roll", ["attack", "check", "call"])
def test_bardic_inspiration_is_added_after_the_roll_and_used_up(roll):
    fight = Fight(hero("Bard"), hero("Wizard"))
    [ogre] = fight.add("ogre")
    fight.act("Mara", 1, "feature:bard.bardic-inspiration", 2)
    if roll == "attack":
        fight.act("Tom", 2, "weapon:unarmed", ogre, faces=[5])
    elif roll == "check":
        fight.tap("Tom", "job.check", character=2, test="str", faces=[5])
    else:
        call = fight.tap("Sam", "job.call", characters=[2], test="str", dc=10)
        fight.tap("Tom", "job.answer", character=2, call=call, faces=[5])
    fight.react("Tom", 2, "add-the-die", faces=[6])
    verdict = {"attack": "Hit, 1 damage.", "check": "11.", "call": "Success."}[roll]
    assert (fight.last.verdict, fight.effects(2)) == (verdict, [])


def test_legendary_resistance_is_the_gms_to_take():
    fight = Fight(hero("Cleric", spells=["sacred-flame"]))
    [dragon] = fight.add("adult-red-dragon")
    fight.act("Sam", 1, "spell:sacred-flame", dragon, faces=[8, 1])
    [(entry, offer)] = fight.offered(dragon)
    assert "Only the GM" in fight.refused("Mara", "job.react", entry=entry, **dict(offer))
    fight.react("Sam", dragon, "legendary")
    assert fight.state.foes[dragon].hp == 256


def test_the_gm_changes_an_outcome_and_the_dice_are_kept():
    fight = Fight(hero("Wizard", 5, spells=["fireball"]), hero("Fighter", 9))
    one, other = fight.add("ogre", 2)
    entry = fight.act("Sam", 1, "spell:fireball", one, other, faces=[SAFE, *[3] * 8, 1, 1])
    fight.rule(entry, "saved", on=one, faces=[])
    fight.rule(entry, "spared", on=other, faces=[])
    full = fight.sheet(2).hp
    fight.tap("Sam", "job.add_target", entry=entry, target="2", faces=[1])
    assert [foe.hp for foe in fight.state.foes.values()] == [59 - 12, 59]
    # A tiefling resists fire.
    assert (fight.sheet(2).hp, fight.sheet(1).slots_used) == (full - 12, {"3": 1})
    fight.rule(entry, "as-rolled", on=other, faces=[])
    assert fight.state.foes[other].hp == 59 - 24


def test_advantage_that_was_forgotten_rolls_only_the_second_die():
    fight = Fight(hero("Fighter"))
    [ogre] = fight.add("ogre")
    fight.rule(fight.act("Sam", 1, "weapon:unarmed", ogre, faces=[2]), "advantage", faces=[18])
    assert [(face.value, face.fresh) for face in fight.last.faces] == [(2, False), (18, True)]
    assert fight.last.verdict == "Hit, 1 damage."


def test_an_attack_on_a_foe_that_a_smite_has_since_killed_is_given_back():
    fight = Fight(hero("Paladin", 2), hero("Wizard", spells=["magic-missile"]))
    [goblin] = fight.add("goblin")
    fight.act("Sam", 1, "weapon:unarmed", goblin, faces=[19])
    fight.act("Tom", 2, "spell:magic-missile", goblin)
    fight.react("Mara", 1, "smite", faces=[8, 8])
    assert (fight.sheet(2).slots_used, "no longer happens" in fight.told) == ({}, True)


@pytest.mark.parametrize("face", [2, 19])
def test_a_player_is_asked_for_the_same_real_dice_hit_or_miss(face):
    fight = Fight(hero("Rogue", 1, "dagger"))
    [ogre] = fight.add("ogre")
    attack = order(1, "weapon:dagger", ogre) | {"switches": ["ally-near"]}
    for faces, sides in (([face], 4), ([face, 1], 6)):
        with pytest.raises(FacesNeeded) as asked:
            Script.tap(fight, "Mara", "job.act", **attack, faces=faces)
        assert asked.value.sides == sides
    fight.tap("Mara", "job.act", **attack, faces=[face, 1, 1])
    assert fight.state.foes[ogre].hp == 59 - 2 * (face == 19)


def test_a_player_is_never_asked_for_a_foes_die_and_cannot_undo_it():
    fight = Fight(
        hero("Bard", spells=["hideous-laughter"]), hero("Cleric", spells=["sacred-flame"])
    )
    [thug] = fight.add("thug")
    entry = fight.act("Tom", 2, "spell:sacred-flame", thug, faces=[5])
    assert [face.sides for face in fight.last.faces] == [8]
    assert "GM" in fight.refused("Tom", "table.undo", entry=entry)
