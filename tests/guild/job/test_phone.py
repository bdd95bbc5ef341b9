import re

import pytest

from guild.job.rules.moves.resting import previews
from tests.guild.job.fighting import Fight, hero
from tests.guild.job.party import ASH, BRIN, COLE
from tests.guild.job.test_screens import panels
from tests.support.controls import controls
from tests.support.sitting import words

pytestmark = pytest.mark.django_db


def result(job, name):
    found = re.search(r'<section\s+id="result-.*?</section>', job.page(name), re.DOTALL)
    return words(found[0]).strip() if found else ""


def taps(job, name, op):
    return [each.tap["args"] for each in controls(job.page(name)) if each.op == op]


def ending(job, name):
    return re.search(r'<button\s+class="(\w+)"\s+data-tap=\'{"op":"job.end_turn', job.page(name))[1]


def fell(job, number):
    job.tap("Sam", "job.damage", characters=[number], amount=job.sheet(number).hp)


def test_after_a_group_roll_each_phone_shows_its_own_result(job):
    call = job.tap("Sam", "job.call", test="athletics", dc=10)
    job.tap("Mara", "job.answer", character=ASH, call=call, faces=[18])
    assert result(job, "Tom") == ""
    job.tap("Tom", "job.answer", character=BRIN, call=call, faces=[2])
    assert result(job, "Mara").startswith("Success.")
    assert result(job, "Tom").startswith("Failure.")
    job.tap("Sam", "job.close_call", call=call)
    assert "Failure." not in result(job, "Mara")


def test_a_long_result_keeps_every_line_and_puts_ones_own_first():
    fight = Fight(hero("Wizard", 5, spells=["fireball"]), hero("Fighter", 9))
    aimed = [*fight.add("ogre", 4), "2"]
    fight.tap("Mara", "job.act", by=["1"], option="spell:fireball", targets=aimed)
    shown = result(fight, "Tom")
    assert shown.index("Fighter takes") < shown.index("Ogre 1 takes") < shown.index("Ogre 4 takes")


def test_a_turn_opens_on_no_old_result_and_ending_it_is_quiet_until_nothing_is_left():
    fight = Fight(hero("Fighter", 1, "mace"), hero("Fighter", 1, "mace"))
    (ogre,) = fight.add("ogre")
    fight.start()
    assert ending(fight, "Mara") == "quiet"
    fight.tap("Mara", "job.act", by=["1"], option="weapon:mace", targets=[ogre], faces=[1])
    assert ending(fight, "Mara") == "primary"
    assert result(fight, "Tom").startswith("Miss.")
    fight.next_turn()
    assert result(fight, "Tom") == ""


def test_an_attack_made_while_a_call_is_open_shows_its_result(job):
    job.tap("Mara", "job.check", character=ASH, test="dex")
    job.tap("Sam", "job.call", test="athletics")
    assert result(job, "Mara") == ""
    job.tap("Mara", "job.act", by=[str(ASH)], option="weapon:longsword")
    assert "Ash attacks" in result(job, "Mara")


def test_a_hit_die_shows_a_result(job):
    job.tap("Sam", "job.damage", characters=[BRIN], amount=9)
    job.tap("Sam", "job.rest", everyone=True, length="short")
    job.tap("Tom", "job.spend_hit_die", character=BRIN, die="d6", faces=[4])
    assert result(job, "Tom").startswith("4 healed.")


def test_a_spells_headline_is_what_it_did_and_not_its_burnout():
    fight = Fight(hero("Cleric", 1, spells=["bless"]))
    fight.tap("Mara", "job.act", by=["1"], option="spell:bless", faces=[1])
    assert result(fight, "Mara").startswith("Bless.")


def test_first_aid_closes_its_panel_and_shows_a_result(job):
    fell(job, BRIN)
    health = panels(job, "Mara")["job-health"]
    for op in ("stabilise", "treat_wound"):
        tags = re.findall(rf'<button[^>]*"job\.{op}"[^>]*>', health)
        assert tags
        assert all("data-close" in tag for tag in tags)
    job.tap("Mara", "job.stabilise", character=ASH, patient=BRIN, surely=True)
    assert result(job, "Mara").startswith("Stable.")


def test_a_called_roll_and_a_death_save_can_have_an_edge(job):
    job.tap("Sam", "job.call", test="athletics")
    fell(job, BRIN)
    for name, op in (("Mara", "job.answer"), ("Tom", "job.death_save")):
        edges = [args.get("edge") for args in taps(job, name, op)]
        assert edges == [None, "advantage", "disadvantage"]


def test_the_dying_and_the_dead_are_offered_nothing_that_would_be_refused(job):
    fell(job, BRIN)
    assert taps(job, "Mara", "job.stabilise")
    assert not taps(job, "Tom", "job.stabilise")
    assert "data-pick" not in job.page("Tom")
    assert all("stabilise or heal" in each for each in previews(job.sheet(BRIN)))
    assert taps(job, "Priya", "job.hand_tokens")
    job.tap("Sam", "job.set_fate", character=COLE, fate="dead")
    assert not taps(job, "Priya", "job.hand_tokens")


def test_bare_hands_are_explained(job):
    assert "Unarmed strike +2 to hit, 1 bludgeoning" in job.reads("Mara")


def test_an_offer_says_what_it_answers_and_has_a_button_for_each_slot():
    fight = Fight(hero("Paladin", 5, "mace"), hero("Fighter"))
    (ogre,) = fight.add("ogre")
    fight.tap("Mara", "job.act", by=["1"], option="weapon:mace", targets=[ogre], faces=[19, 3])
    assert re.search(r"No thanks Paladin hits Ogre.*Level 2 \+3d8", fight.reads("Mara"))
    low, high = taps(fight, "Mara", "job.react")
    assert (low["slot"], high["slot"]) == ("1", "2")
    assert not taps(fight, "Tom", "job.react")
    fight.tap("Mara", "job.react", **high)
    assert fight.sheet(1).slots_used == {"2": 1}
    assert not taps(fight, "Mara", "job.react")


def test_a_reaction_is_still_offered_to_somebody_whom_the_hit_felled():
    fight = Fight(hero("Wizard", 1, spells=["shield"]))
    (goblin,) = fight.add("goblin")
    fight.tap(
        "Sam", "job.act", by=[goblin], option="action/scimitar", targets=["1"], faces=[8, 6, None]
    )
    assert fight.sheet(1).hp == 0
    (shield,) = taps(fight, "Mara", "job.react")
    fight.tap("Mara", "job.react", **shield)
    assert fight.sheet(1).hp == 6


def test_effects_can_be_read_and_ended_and_uses_set_by_hand():
    fight = Fight(hero("Cleric", 2, spells=["bless"]), hero("Fighter"))
    fight.tap("Mara", "job.act", by=["1"], option="spell:bless", targets=["2"])
    assert re.search(r"Bless \+1d4 to attacks and saves ?\. 10 rounds left", fight.reads("Tom"))
    assert "Concentrating: Bless" in fight.reads("Mara")
    fight.tap("Mara", "job.end_effect", **taps(fight, "Mara", "job.end_effect")[0])
    assert fight.effects(2) == []
    fight.tap("Tom", "job.set_uses", **taps(fight, "Tom", "job.set_uses")[0])
    assert "Second Wind 0/1 Back on a short rest" in fight.reads("Tom")


def test_ones_own_line_comes_first_among_a_few_long_ones():
    fight = Fight(*(hero(calling, 9) for calling in ("Fighter", "Barbarian", "Cleric")))
    (mage,) = fight.add("mage")
    fight.act("Sam", mage, "spell:fireball", 1, 2, 3)
    shown = result(fight, "Priya")
    assert shown.index("Cleric takes") < shown.index("Fighter takes")


def test_in_a_fight_a_death_save_is_asked_for_once_on_ones_own_turn():
    fight = Fight(hero("Fighter"), hero("Wizard"))
    fight.start()
    fell(fight, 2)
    assert "Roll a death save anyway" in fight.reads("Tom")
    assert "one death save on each of your turns" in fight.reads("Tom")
    for _ in range(2):
        fight.next_turn()
        assert "Roll a death save 10 or more passes" in fight.reads("Tom")
        assert ending(fight, "Tom") == "quiet"
        fight.tap("Tom", "job.death_save", character=2, faces=[12])
        assert "Roll a death save anyway" in fight.reads("Tom")
        assert ending(fight, "Tom") == "primary"
        assert taps(fight, "Tom", "job.death_save") == [{"character": 2}]
        fight.next_turn()
