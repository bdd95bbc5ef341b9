"""What the GM and the shared screen show of a fight."""

import re

import pytest

from games.engine.people import Viewer
from games.engine.view_context import ViewContext
from games.table.screens.render import html
from guild.job.registration import JOB
from tests.guild.job.fighting import Fight, hero
from tests.support.controls import controls
from tests.support.sitting import SCREEN, words


@pytest.fixture
def fight(db):
    return Fight(hero("Fighter", 3, "longsword"), hero("Wizard", 5, spells=["fireball", "shield"]))


def layout(table, name="Sam", online=()):
    party, seat = table.snapshot.table.party, table.seat(name)
    viewer, connected = Viewer(seat, seat == party.chair, seat), frozenset(map(table.seat, online))
    return JOB.view(table.state, ViewContext(viewer, party, connected))


def part(table, role, **who):
    return "".join(map(html, getattr(layout(table, **who), role)))


def panel(table, id, name="Sam"):
    [found] = [each for each in layout(table, name).panels if each.id == id]
    return "".join(map(html, found.contents))


def press(table, markup, op, **args):
    """Send the one button that has this command and these arguments."""
    sent = ({**each.tap["args"], **each.chosen} for each in controls(markup) if each.op == op)
    [found] = [each for each in sent if args.items() <= each.items()]
    return table.tap("Sam", op, **found)


def to_the_foes(table):
    table.start()
    for _ in table.state.members:
        table.next_turn()


def test_next_turn_names_whoever_is_next_and_skips_the_fallen(fight):
    [goblin] = fight.add("goblin")
    fight.start()
    assert words(part(fight, "dock")).endswith("Next turn Wizard")
    fight.next_turn()
    assert words(part(fight, "dock")).endswith("Next turn Goblin")
    fight.tap("Sam", "job.damage", foes=[goblin], amount=9)
    assert words(part(fight, "dock")).endswith("Next turn Fighter")


def test_who_is_next_follows_who_has_yet_to_act(fight):
    fight.add("goblin")
    fight.start()
    fight.tap("Sam", "job.set_initiative", fighter="1", initiative=-5)
    fight.next_turn()
    fight.next_turn()
    assert "Goblin’s turn then Wizard" in fight.reads(SCREEN)


def test_the_order_has_each_of_a_mob_and_only_the_gm_sees_its_numbers(fight):
    first, second, third = fight.add("goblin", 3)
    fight.start()
    fight.tap("Sam", "job.damage", foes=[first], amount=4)
    fight.tap("Sam", "job.damage", foes=[second], amount=9)
    fight.tap("Sam", "job.set_foe_condition", foe=third, condition="prone", on=True)
    order = words(part(fight, "cast"))
    assert "Goblin 1 1 3/7 More for Goblin 2 2 down More for Goblin 3 3 7/7 Prone" in order
    for name in (SCREEN, "Mara"):
        assert "Goblin ×2 1 bloodied 2 down 3 Prone" in fight.reads(name)
        assert not re.search(r"\b[37]/7\b", fight.reads(name))


def test_a_foes_turn_has_its_stat_block_and_its_attacks(fight):
    [goblin] = fight.add("goblin")
    to_the_foes(fight)
    fight.tap("Sam", "job.set_foe", foe=goblin, ac=18)
    stage = words(part(fight, "stage"))
    for shown in ("Goblin’s turn", "Scimitar", "Small humanoid", "Armour class 18 Hit points 7"):
        assert shown in stage


def test_those_of_a_mob_who_have_acted_leave_its_picker(fight):
    first, *rest = fight.add("goblin", 3)
    to_the_foes(fight)
    fight.act("Sam", first, "action/scimitar", 1, faces=[1])
    stage = part(fight, "stage")
    assert f'data-by="{" ".join(rest)}"' in stage
    assert "1 of 3 have acted" in stage


def test_a_foe_with_no_stat_block_has_the_pad_on_its_turn(fight):
    fight.tap("Sam", "job.add_foes", name="Verger", hp=9, faces=[1])
    to_the_foes(fight)
    assert "It has no stat block" in part(fight, "stage")
    assert "job.damage" in {each.op for each in controls(part(fight, "stage"))}


def test_the_gm_has_the_turn_of_a_character_whose_player_is_not_connected(fight):
    fight.start()
    assert "Longsword" in part(fight, "stage")
    assert "Longsword" not in part(fight, "stage", online=["Mara"])
    assert "Longsword" in panel(fight, "job-character-1")


def test_legendary_actions_are_prompted_on_other_turns_until_they_are_spent(fight):
    [dragon] = fight.add("adult-red-dragon")
    fight.start()
    assert "legendary action as this turn ends 3 left" in words(part(fight, "stage"))
    for _ in range(3):
        fight.act("Sam", dragon, "action/detect")
    assert "as this turn ends" not in part(fight, "stage")
    assert "Legendary 0/3" in words(panel(fight, f"job-{dragon}"))


def test_no_id_is_on_the_page_twice(fight):
    fight.add("goblin", 2)
    to_the_foes(fight)
    page = fight.page("Sam")
    ids = re.findall(r'\sid="(.*?)"', page)
    assert {each for each in ids if ids.count(each) > 1} == set()
    # A card's template is found by its id, so the mob's must differ from its first member's.
    cards = set(re.findall(r'data-card="(.*?)".*?data-by="(.*?)"', page))
    assert len(cards) == len(dict(cards)) > 1


def test_the_working_can_be_ruled_on_and_can_catch_another(fight):
    first, second = fight.add("ogre", 2)
    fight.start()
    entry = fight.act("Tom", 2, "spell:fireball", first)
    assert "against DC" in words(part(fight, "side"))
    press(fight, part(fight, "side"), "job.add_target", entry=entry, target=second)
    assert fight.state.foes[second].hp < fight.state.foes[second].max_hp
    [line] = [each for each in fight.state.recent[entry].lines if each.on == second]
    assert f'value="{line.id}"' in part(fight, "side")


def hand_over(table):
    table.tap("Sam", "table.hand_over", seat=table.seat("Priya"))


def test_a_new_gm_reads_no_other_keepers_numbers_even_once_the_foe_is_gone(fight):
    [goblin] = fight.add("goblin", hp=61, ac=23)
    fight.add("ghoul", hidden=True)
    to_the_foes(fight)
    fight.act("Mara", 1, "weapon:longsword", goblin, faces=[5, None])
    assert all(each in fight.reads("Sam") for each in ("against AC 23", "61/61"))
    hand_over(fight)
    read = fight.reads("Priya")
    assert "Fighter misses Goblin" in words(part(fight, "side", name="Priya"))
    assert not [each for each in ("AC 23", "61/61", "Scimitar", "Ghoul") if each in read]
    fight.tap("Priya", "job.remove_foe", foe=goblin)
    assert "AC 23" not in fight.reads("Priya")


def test_a_hidden_mob_is_covered_on_its_turn_and_is_shown_in_one_tap(fight):
    keys = fight.add("goblin", 3, hidden=True)
    to_the_foes(fight)
    assert 'class="card secret"' in part(fight, "stage")
    assert words(part(fight, "stage")).startswith("A hidden foe’s turn")
    fight.act("Sam", keys[0], "action/scimitar", 1, faces=[1, 1])
    assert "Goblin" not in fight.page(SCREEN)
    press(fight, panel(fight, "job-foes"), "job.show_foe")
    assert fight.told == "Goblin 1, Goblin 2 and Goblin 3 appear."


@pytest.mark.parametrize("hidden", [False, True])
def test_a_foes_offer_is_on_the_gms_screen_and_is_covered_if_it_is_hidden(fight, hidden):
    [knight] = fight.add("knight", hidden=hidden)
    fight.start()
    fight.act("Sam", 1, "weapon:longsword", knight, faces=[16, None])
    stage = words(part(fight, "stage"))
    assert "Parry" in stage
    assert ("A hidden foe could react Knight" in stage) == hidden


def test_the_tv_shows_who_hit_whom(fight):
    [ogre] = fight.add("ogre")
    fight.start()
    fight.act("Mara", 1, "weapon:longsword", ogre, faces=[18, 6])
    assert "Fighter at Ogre Hit −6" in fight.reads(SCREEN)


def test_the_tally_stays_on_the_tv_until_the_gm_moves_on(fight):
    call = fight.tap("Sam", "job.call", test="athletics", dc=10)
    fight.tap("Mara", "job.answer", character=1, call=call, faces=[15])
    fight.tap("Tom", "job.answer", character=2, call=call, faces=[3])
    assert "success Wizard 3 failure" in fight.reads(SCREEN)
    fight.tap("Sam", "job.close_call", call=call)
    assert "Wizard 3 failure" not in fight.reads(SCREEN)


def test_the_pad_takes_a_whole_amount_and_explains_its_special_cases(fight):
    stage = part(fight, "stage")
    pad = [each for each in controls(stage) if each.op in ("job.damage", "job.heal")]
    assert [each.chosen for each in pad] == [{}] * 3
    assert "A blow that maims. A drop to 0 leaves a permanent injury" in words(stage)


def test_the_last_damage_is_offered_until_a_miss(fight):
    fight.act("Mara", 1, "weapon:longsword", faces=[15, 6])
    assert "Deal the 6 just rolled" in words(part(fight, "stage"))
    fight.act("Mara", 1, "weapon:longsword", faces=[1, None])
    assert "just rolled" not in part(fight, "stage")


def test_a_bystander_can_stabilise_and_treat(fight):
    fight.tap("Sam", "job.damage", characters=[1], amount=fight.sheet(1).hp)
    [wound] = fight.sheet(1).wounds
    press(fight, panel(fight, "job-character-1"), "job.bystander_aid", wound=wound)
    press(fight, panel(fight, "job-character-1"), "job.bystander_aid")
    assert (fight.sheet(1).stable, fight.sheet(1).wounds[wound].treated) == (True, True)
    assert "not dying" in fight.refused("Sam", "job.bystander_aid", character=1)


def test_the_gm_can_roll_for_a_character_whose_player_has_left(fight):
    fight.tap("Sam", "table.remove_seat", seat=fight.seat("Tom"))
    press(fight, panel(fight, "job-character-2"), "job.check", test="arcana")
    assert "Wizard's Intelligence (Arcana) check" in fight.told


def test_time_passes_only_outside_a_fight(fight):
    press(fight, panel(fight, "job-time"), "job.pass_time", minutes=10)
    assert fight.told == "Time passes: 10 minutes."
    fight.start()
    assert "job.pass_time" not in fight.page("Sam")


def test_a_few_letters_find_monsters_with_their_challenge_ratings(fight):
    found = fight.reads("Sam", "reference/foes/?q=gob")
    assert "Add Goblin Small humanoid (goblinoid), CR 1/4" in found
    assert "No monster matches" in fight.reads("Sam", "reference/foes/?q=zzzzzz")


def test_the_gm_is_reminded_of_a_death_burst_until_it_is_used(fight):
    [mephit] = fight.add("magma-mephit")
    fight.start()
    fight.tap("Sam", "job.damage", foes=[mephit], amount=5)
    assert "Death Burst" not in part(fight, "stage")
    fight.tap("Sam", "job.damage", foes=[mephit], amount=30)
    fight.next_turn()
    assert "is down: choose who its Death Burst catches" in words(part(fight, "stage"))
    fight.act("Sam", mephit, "action/death-burst", 1)
    assert "choose who" not in words(part(fight, "stage"))


def test_every_screen_shows_the_hit_points_of_a_beasts_shape(db):
    fight = Fight(hero("Druid", 4))
    own = fight.sheet(1).hp
    fight.act("Mara", 1, "feature:druid.wild-shape", beast="monster:wolf")
    fight.tap("Sam", "job.damage", characters=[1], amount=4)
    for name in ("Mara", "Sam", SCREEN):
        assert "HP 7/11" in fight.reads(name)
        assert f"Own HP {own}/{own}" in fight.reads(name)
    fight.tap("Sam", "job.damage", characters=[1], amount=9)
    assert f"HP {own - 2}/{own}" in fight.reads("Mara")
    assert "Own HP" not in fight.reads("Mara")


def test_the_gm_sees_the_hit_points_of_a_polymorphed_foe(db):
    fight = Fight(hero("Wizard", 7, spells=["polymorph"]))
    [ogre] = fight.add("ogre")
    fight.start()
    entry = fight.act("Mara", 1, "spell:polymorph", ogre, beast="monster:wolf")
    fight.rule(entry, "failed", on=ogre)
    assert "Ogre 11/11" in words(part(fight, "cast"))
    assert "11/11" not in fight.reads("Mara")


def test_on_a_characters_turn_their_panel_opens_on_their_actions(fight):
    fight.start()
    shown = words(panel(fight, "job-character-1"))
    assert shown.index("Longsword") < shown.index("Whole sheet")
