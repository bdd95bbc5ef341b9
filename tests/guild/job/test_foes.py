"""Monsters, mobs and the turn order."""

import re

import pytest

from games.engine.audience import known_to
from guild.fifth_edition.combat import paying
from guild.job.rules.state import Job
from tests.guild.job.fighting import Fight, hero
from tests.support.sitting import SCREEN

pytestmark = pytest.mark.django_db


def test_more_goblins_count_on():
    fight = Fight(hero("Fighter"))
    fight.add("goblin", 2)
    fight.add("goblin", 2)
    assert [foe.name for foe in fight.state.foes.values()] == [f"Goblin {n}" for n in (1, 2, 3, 4)]


def test_a_mob_shares_a_turn_and_attacks_together_with_pack_tactics():
    fight = Fight(hero("Fighter", 5))
    kobolds, full = fight.add("kobold", 3), fight.sheet(1).hp
    fight.start()
    fight.next_turn()
    assert fight.whose == "Kobold ×3"
    fight.act("Sam", kobolds, "action/dagger", 1, faces=[1, 15, 2, 2, 3, 1, 15, 3])
    assert (fight.last.verdict, fight.sheet(1).hp) == ("2 of 3 hit, 9 damage.", full - 9)
    fight.tap("Sam", "job.remove_foe", foe=kobolds[0])
    assert fight.whose == "Kobold ×2"
    fight.next_turn()
    assert (fight.whose, fight.state.fight.round) == ("Fighter", 2)


def test_multiattack_makes_each_attack_and_leaves_off_a_fallen_target():
    fight = Fight(hero("Fighter", 9), hero("Wizard", 3))
    [bear] = fight.add("brown-bear")
    fight.act("Sam", bear, "action/multiattack", 1, faces=[15, 1, 15, 1, 1])
    assert fight.last.verdict == "2 of 2 hit, 11 damage."
    fight.tap("Sam", "job.damage", characters=[2], amount=fight.sheet(2).hp - 1)
    fight.act("Sam", bear, "action/multiattack", 2, faces=[19, 1, 1])
    assert (fight.sheet(2).hp, fight.sheet(2).death_failures) == (0, 0)
    assert "holds back the rest" in fight.told


def test_a_dragons_breaths_are_spent_together_until_a_five_or_six():
    fight = Fight(hero("Fighter"))
    [dragon] = fight.add("bronze-dragon-wyrmling")
    fight.start()
    fight.act("Sam", dragon, "action/repulsion-breath", 1)
    fight.next_turn(faces=[4])
    assert "used up" in fight.cannot("Sam", dragon, "action/lightning-breath", 1)
    fight.next_turn()
    fight.next_turn(faces=[5])
    assert "recharge" not in fight.told
    fight.act("Sam", dragon, "action/lightning-breath")


def test_only_a_legendary_monsters_own_turn_refills_its_actions():
    fight = Fight(hero("Fighter"))
    [first], [second] = fight.add("adult-red-dragon", initiative=3), fight.add("adult-red-dragon")
    fight.start()
    for dragon in (first, second):
        fight.act("Sam", dragon, "action/wing-attack")
    assert "too few legendary" in fight.cannot("Sam", first, "action/wing-attack")
    fight.next_turn()
    assert [paying.legendary_left(fight.creature(key)) for key in (first, second)] == [3, 1]


@pytest.mark.parametrize(("fighter", "initiative"), [("1", 1), ("3", 25)])
def test_changing_initiative_costs_nobody_their_turn(fighter, initiative):
    fight = Fight(hero("Fighter"), hero("Monk"), hero("Bard"))
    fight.start()
    fight.tap("Sam", "job.set_initiative", fighter=fighter, initiative=initiative)
    acted = []
    while fight.state.fight.round == 1:
        acted.append(fight.whose)
        fight.next_turn()
    assert sorted(acted) == ["Bard", "Fighter", "Monk"]


def test_a_hidden_foe_outlasts_the_fight():
    fight = Fight(hero("Fighter"))
    fight.add("goblin")
    lurker = fight.add("bugbear", hidden=True)
    fight.start()
    fight.tap("Sam", "job.end_fight")
    assert list(fight.state.foes) == lurker


def test_a_foes_numbers_reach_nobody_but_its_keeper():
    fight = Fight(hero("Wizard", 9, spells=["fire-bolt", "fireball"]))
    [foe] = fight.add("ghoul", name="Thing", hp=777, ac=37)
    fight.start()
    fight.act("Sam", 1, "spell:fire-bolt", foe, faces=[20, 1, 1, 1, 1])
    fight.act("Sam", foe, "action/claws", 1, faces=[19, 1, 1, 1])
    assert [face.sides for face in fight.last.faces] == [20]
    copy = known_to(fight.seat("Mara"), fight.state)
    assert Job.model_validate(copy.model_dump()).foes[foe].monster == ""
    assert not any(each.values for each in copy.members[1].sheet.lasting.values())
    for seen in (fight.reads("Mara"), fight.reads(SCREEN), copy.model_dump_json()):
        assert not re.search(r"\b(777|773|37)\b|19 \+ 4|against DC 10\b", seen)


def test_what_a_hidden_foe_is_and_suffers_stays_hidden():
    fight = Fight(hero("Wizard", 5, spells=["fireball"]))
    [lurker], [ogre] = fight.add("bugbear", hidden=True), fight.add("ogre")
    assert "left the fight" in fight.cannot("Mara", 1, "spell:fireball", lurker)
    fight.act("Sam", 1, "spell:fireball", lurker, ogre, faces=[12, *[1] * 8, 1, 1])
    assert (fight.state.foes[lurker].hp, "hidden" in fight.told) == (27 - 8, False)
    fight.act("Sam", lurker, "action/morningstar", 1, faces=[2, 2])
    assert not re.search("Bugbear|Morningstar", fight.reads("Mara") + fight.reads(SCREEN))


def test_resisting_one_type_in_a_blow_leaves_its_other_types_whole(db):
    fight = Fight(hero("Fighter", 10, race="Tiefling"))
    [dragon] = fight.add("adult-red-dragon")
    before = fight.sheet(1).hp
    fight.act("Sam", dragon, "action/bite", 1, faces=[10, 6, 6, 4, 4])
    assert before - fight.sheet(1).hp == 20 + 8 // 2
