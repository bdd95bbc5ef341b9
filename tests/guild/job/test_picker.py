import pytest

from games.engine.memo import CACHE
from guild.fifth_edition import inventory
from guild.job.screens.board import Board
from guild.job.screens.picker import picker
from guild.job.screens.targets import targets
from tests.guild.job.fighting import Fight, hero

pytestmark = pytest.mark.django_db


def board(fight):
    return Board(fight.state, fight.snapshot.table.party, frozenset())


def best(fight, *keys):
    (front,) = picker(board(fight), keys or ["1"]).regions
    return [leaf.view for leaf in front.children[:-1]]


def titles(fight, *keys):
    return [card.title for card in best(fight, *keys)]


def ways(fight, key="1"):
    (panel,) = picker(board(fight), [key]).panels
    cards = (leaf.view for section in panel.contents for leaf in section.children[1:])
    return {way.name: way for card in cards for way in card.ways}


def aimed_at(fight, name):
    leaves = targets(board(fight), fight.seat(name)).children[1:]
    return {leaf.view.name: leaf.view for leaf in leaves}


def test_rage_comes_before_attacking_and_then_counts_in_the_damage():
    fight = Fight(hero("Barbarian", 1, "greataxe", str=16))
    fight.start()
    assert titles(fight)[:2] == ["Rage", "Greataxe"]
    assert ways(fight)["Greataxe"].variants[0].summary == "+5 to hit, 1d12+3 slashing"
    fight.tap("Mara", "job.act", by=["1"], option=ways(fight)["Rage"].key)
    assert titles(fight)[0] == "Greataxe"
    assert ways(fight)["Greataxe"].variants[0].summary == "+5 to hit, 1d12+5 slashing"
    assert ways(fight)["Rage"].cost == "1 of 2 left"


def test_healing_comes_first_when_an_ally_is_down():
    cleric = hero("Cleric", 1, "mace", spells=["guiding-bolt", "cure-wounds"], wis=16)
    fight = Fight(cleric, hero("Fighter"))
    fight.start()
    assert titles(fight)[0] == "Guiding Bolt"
    fight.tap("Sam", "job.damage", characters=[2], amount=fight.sheet(2).hp)
    assert titles(fight)[:2] == ["Healing Word", "Cure Wounds"]
    # The Life domain adds 2 and the slot's level.
    assert ways(fight)["Cure Wounds"].variants[0].summary.startswith("Heals 1d8+6")


def test_stand_up_is_there_only_for_the_prone():
    fight = Fight(hero("Fighter", 1, "longsword"))
    assert "Stand up" not in ways(fight)
    fight.tap("Mara", "job.set_condition", character=1, condition="prone", on=True)
    assert (titles(fight)[0], best(fight)[0].instant) == ("Stand up", True)
    assert ways(fight)["Longsword"].warning == "Disadvantage: prone."


def test_each_slot_has_its_own_numbers_and_a_spell_with_none_says_why():
    fight = Fight(hero("Wizard", 3, spells=["magic-missile", "scorching-ray"]))
    darts = ways(fight)["Magic Missile"].variants
    assert [(each.label, each.most_targets) for each in darts] == [("Level 1", 3), ("Level 2", 4)]
    for _ in range(2):
        fight.tap("Mara", "job.act", by=["1"], option="spell:magic-missile", slot="2")
    assert "no slot left for Scorching Ray" in ways(fight)["Scorching Ray"].obstacle
    assert "Scorching Ray" not in titles(fight)


def test_what_a_hit_adds_by_itself_is_shown_with_it():
    fight = Fight(hero("Wizard", 10, spells=["fire-bolt"], int=19))
    added = "+9 to hit, 2d10 fire; Empowered Evocation: +5 to damage, once a turn"
    assert ways(fight)["Fire Bolt"].variants[0].summary == added


def test_damage_that_an_effect_halves_says_so():
    fight = Fight(hero("Wizard", 3, spells=["ray-of-enfeeblement"]), hero("Fighter", 1, "mace"))
    ray = {"option": "spell:ray-of-enfeeblement", "targets": ["2"], "faces": [12, 19]}
    fight.tap("Mara", "job.act", by=["1"], **ray)
    assert "halved by Ray of Enfeeblement" in ways(fight, "2")["Mace"].variants[0].summary


def test_a_weapon_is_one_card_with_each_way_to_use_it():
    rogue = hero("Rogue", 1, dex=16)
    inventory.add_goods(rogue, "dagger", 2)
    (card,) = best(Fight(rogue))[:1]
    assert [way.label for way in card.ways] == ["Melee", "Thrown", "Off hand"]
    assert card.ways[2].variants[0].summary == "+5 to hit, 1d4 piercing"


def test_only_the_switches_that_matter_are_offered():
    fight = Fight(hero("Rogue", 1, "shortbow"), hero("Fighter", 1, "mace"))
    assert {"ally-near", "long-range"} <= set(ways(fight)["Shortbow"].switches.split())
    assert ways(fight, "2")["Mace"].switches == "advantage disadvantage half-cover most-cover"
    assert ways(fight)["Dodge"].switches == ""


def test_players_get_no_foes_numbers_and_no_hidden_foe():
    fight = Fight(hero("Fighter"))
    (ogre,) = fight.add("ogre")
    fight.add("ghoul", hidden=True)
    fight.tap("Sam", "job.damage", foes=[ogre], amount=30)
    fight.tap("Sam", "job.set_foe_condition", foe=ogre, condition="prone", on=True)
    seen = aimed_at(fight, "Mara")
    assert list(seen) == ["Fighter", "Ogre"]
    assert (seen["Ogre"].state, seen["Ogre"].hp) == ("Bloodied", None)
    assert seen["Ogre"].marks.edge == "Advantage within 5 ft and disadvantage from afar"
    assert aimed_at(fight, "Sam")["Ogre"].hp == (29, 59)
    assert "Ghoul" in aimed_at(fight, "Sam")


def test_a_mob_acts_together_without_its_fallen():
    fight = Fight(hero("Fighter"))
    goblins = fight.add("goblin", 3)
    fight.tap("Sam", "job.damage", foes=goblins[:1], amount=7)
    assert best(fight, *goblins)[0].by == tuple(goblins[1:])


def test_somebody_elses_hit_does_not_work_the_spells_out_again():
    fight = Fight(hero("Wizard", 10))
    (ogre,) = fight.add("ogre")
    token = CACHE.set({})
    try:
        before = picker(board(fight), ["1"])
        fight.tap("Sam", "job.damage", foes=[ogre], characters=[1], amount=3)
        assert picker(board(fight), ["1"]) is before
    finally:
        CACHE.reset(token)


def test_out_of_turn_a_spell_is_no_opportunity_attack():
    cleric = hero("Cleric", 3, "mace", spells=["spiritual-weapon", "inflict-wounds"])
    fight = Fight(hero("Fighter"), cleric)
    fight.start()
    assert titles(fight, "2") == ["Mace"]


def test_a_reaction_that_is_offered_is_not_among_the_first_few():
    fight = Fight(hero("Fighter", 1), hero("Fighter", 3, "mace"))
    assert titles(fight, "2") == ["Mace", "Second Wind"]
    fight.start()
    assert titles(fight, "2") == ["Mace"]
    assert any("Hellish Rebuke" in name for name in ways(fight, "2"))


@pytest.mark.parametrize(
    ("monster", "left"),
    [("magma-mephit", ["Death Burst"]), ("balor", ["Death Throes"]), ("zombie", [])],
)
def test_a_fallen_foe_has_only_what_it_does_as_it_dies(monster, left):
    fight = Fight(hero("Fighter"))
    (foe,) = fight.add(monster)
    fight.start()
    fight.tap("Sam", "job.damage", foes=[foe], amount=999, type="radiant")
    assert titles(fight, foe) == left
