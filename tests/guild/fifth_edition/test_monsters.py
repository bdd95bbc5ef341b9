import json
from pathlib import Path

import pytest

from guild.fifth_edition import library
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.entries import Monster
from tests.cases import monster as adapter

CASES = json.loads(Path(adapter.__file__).with_suffix(".json").read_bytes())


@pytest.fixture(scope="module")
def monsters():
    return {key.partition(":")[2]: each for key, each in library.every("monster", Monster)}


@pytest.fixture(scope="module")
def actions(monsters):
    return [(each, action) for each in monsters.values() for action in each.actions]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["input"]["name"])
def test_a_stat_block_has_the_figures_of_its_case(case):
    found, expected = adapter.answer(case["input"]), case["expect"]
    # A case leaves out attacks with flat damage, or with a choice of damage.
    found["attacks"] = {name: found["attacks"][name] for name in expected["attacks"]}
    assert found == expected


def test_a_penalty_to_damage_is_answered_with_a_plain_minus():
    assert adapter.answer({"name": "Awakened Shrub"})["attacks"]["Rake"]["damage"] == "1d4-1"


def test_every_stat_block_is_there_with_its_own_name_and_description(monsters):
    assert len(monsters) == 334
    assert len({each.name for each in monsters.values()}) == 334
    assert len({each.text for each in monsters.values()} - {""}) == 334


def test_hit_points_follow_from_hit_dice_and_constitution(monsters):
    for each in monsters.values():
        hit_dice = formulas.amount(each.hit_dice, {})
        [(count, _)] = hit_dice.dice
        assert each.hp == max(1, int(hit_dice.mean)), each.name
        assert hit_dice.plus == count * (each.scores[2] // 2 - 5), each.name


def test_every_attack_and_save_has_its_own_number(actions):
    for each, action in actions:
        for step in action.steps:
            if step.attack:
                assert step.to_hit.isdecimal(), (each.name, action.name)
            if step.save or (step.effect and step.effect.escape):
                assert step.dc.isdecimal(), (each.name, action.name)


def test_every_attack_has_a_range_and_does_something(actions):
    for each, action in actions:
        if action.attack:
            assert action.range, (each.name, action.name)
            assert action.damage or action.effect or action.then, (each.name, action.name)


def test_riders_and_effects_are_explained(actions):
    for each, action in actions:
        if action.then or action.effect or action.conditions or action.table:
            assert action.text, (each.name, action.name)


def test_multiattack_comes_first(monsters):
    for each in monsters.values():
        if "multiattack" in each.action:
            assert each.actions[0].key == "multiattack", each.name
            assert each.actions[0].sequence, each.name


def test_legendary_actions_can_be_afforded(monsters):
    for each in monsters.values():
        costs = [int(action.cost) for action in each.actions if action.time == "legendary"]
        assert bool(costs) == bool(each.legendary), each.name
        assert max(costs, default=0) <= each.legendary, each.name


def test_every_granted_action_is_granted_by_something(monsters):
    for each in monsters.values():
        effects = [step.effect for action in each.actions for step in action.steps if step.effect]
        granted = {action.key for action in each.actions if action.granted}
        assert granted == {key for effect in effects for key in effect.grants}, each.name


def test_a_metallic_dragons_breaths_share_one_recharge(monsters):
    action = monsters["adult-bronze-dragon"].action
    assert (action["lightning-breath"].uses, action["lightning-breath"].recharge) == ("1", "5-6")
    assert action["repulsion-breath"].spends == "lightning-breath"


def test_a_weapon_has_an_action_for_each_way_to_use_it(monsters):
    attacks = adapter.answer({"name": "Gladiator"})["attacks"]
    assert attacks["Spear"]["damage"] == attacks["Spear (thrown)"]["damage"] == "2d6+4"
    assert attacks["Spear (two hands)"]["damage"] == "2d8+4"
    assert monsters["bugbear"].action["javelin-thrown"].damage == {"piercing": "1d6+2"}


def test_the_srd_wins_where_the_data_set_is_wrong(monsters):
    assert [monsters[key].ac for key in ("azer", "basilisk", "lizardfolk")] == [17, 15, 15]
    assert monsters["cult-fanatic"].hp == 33
    assert monsters["kraken"].action["bite"].to_hit == "17"
    assert monsters["gynosphinx"].action["claw"].to_hit == "8"
    assert monsters["solar"].action["slaying-longbow"].then[0].hp_at_most == "100"
    assert monsters["ice-devil"].action["wall-of-ice"].recharge == "6"
    assert "cold" in monsters["ice-devil"].immune
    assert "deafened" in monsters["black-pudding"].immune
