"""Class features through the resolver. Unless a test says otherwise, dice show 10 or 3."""

import pytest

from games.engine.refusal import Refusal
from guild.fifth_edition.combat import lasting, options, paying
from guild.fifth_edition.numbers import PACT
from guild.fifth_edition.vocabulary.durations import HOUR, MINUTE
from tests.guild.fifth_edition.skirmish import Skirmish, told

POINTS = "feature:sorcerer.font-of-magic"


def picking(calling, level, feature, pick, *monsters):
    table, prefix = Skirmish(calling, level, *monsters), f"feature:{calling.lower()}."
    table.stored["hero"].choices[prefix + feature] = (prefix + pick,)
    return table


def sorcerer(metamagic):
    table = picking("Sorcerer", 5, "metamagic", metamagic, "ogre", "troll")
    table.act("hero", f"feature:sorcerer.{metamagic}")
    return table


def suffer(table, condition):
    table.stored["hero"].conditions[condition] = True
    lasting.sweep(table.scene("hero"))


@pytest.mark.parametrize(
    ("level", "destroyed"), [(4, []), (5, ["zombie"]), (8, ["zombie", "ghoul"])]
)
def test_turn_undead_destroys_the_weak(level, destroyed):
    undead = ("zombie", "ghoul", "wight")
    table = Skirmish("Cleric", level, *undead)
    table.act("hero", table.option("hero", "Turn Undead"), *undead, d20=5)
    assert [key for key in undead if table[key].dead] == destroyed
    assert all(table.effects(key) == ["Turned"] for key in undead if key not in destroyed)


def test_a_blessed_healer_heals_too_and_aid_is_not_healing():
    table = Skirmish("Cleric", 6)
    table.stored["hero"].hp -= 20
    table.stored["friend"].hp -= 20
    table.cast("hero", "aid", "friend")
    assert (table.lost("hero"), table.lost("friend")) == (20, 20)
    table.cast("hero", "cure-wounds", "friend", slot=2)
    assert table.lost("hero") == 16


def test_rage_outlasts_a_stun_but_not_unconsciousness():
    table = Skirmish("Barbarian", 3)
    table.act("hero", "feature:barbarian.rage")
    suffer(table, "stunned")
    assert table.effects("hero") == ["Rage"]
    suffer(table, "unconscious")
    assert table.effects("hero") == []


def test_a_frenzy_ends_with_its_rage_and_exhausts():
    table = Skirmish("Barbarian", 3)
    table.act("hero", "feature:barbarian.rage")
    table.act("hero", "feature:barbarian.frenzy")
    table.wait(MINUTE)
    assert (table.effects("hero"), table.stored["hero"].fatigue) == ([], 1)


def test_dodging_ends_when_incapacitated():
    table = Skirmish("Rogue", 1)
    table.act("hero", "feature:everyone.dodge")
    suffer(table, "stunned")
    assert table.effects("hero") == []


def test_wild_shape_lasts_half_the_level_in_hours():
    table = Skirmish("Druid", 5)
    table.act("hero", "feature:druid.wild-shape", beast="monster:wolf")
    table.wait(2 * HOUR - 1)
    assert table["hero"].monster
    table.wait(1)
    assert not table["hero"].monster


def test_twinning_is_paid_for_by_level_when_there_are_two_targets():
    table = sorcerer("twinned-spell")
    assert table["hero"].pools[POINTS].left == 5
    table.act("hero", "spell:fire-bolt", "ogre", "troll")
    assert (table.lost("ogre"), table.lost("troll"), table["hero"].pools[POINTS].left) == (6, 6, 4)
    with pytest.raises(Refusal, match="1 target"):
        table.act("hero", "spell:fire-bolt", "ogre", "troll")


def test_an_empowered_spell_rerolls_its_lowest_dice():
    table, faces = sorcerer("empowered-spell"), iter([1, 1, 1, 1, 2, 4, 5, 6, 6, 6, 6, 6])
    table.cast("hero", "fireball", "ogre", d20=2, die=lambda sides: next(faces))
    assert (table.lost("ogre"), table.effects("hero")) == (41, [])


def test_an_extended_spell_lasts_twice_as_long():
    table = sorcerer("extended-spell")
    table.cast("hero", "mage-armor", "hero")
    table.wait(16 * HOUR - 1)
    assert table.effects("hero") == ["Mage Armor"]
    table.wait(1)
    assert table.effects("hero") == []


@pytest.mark.parametrize(("level", "had"), [(5, False), (6, True)])
def test_a_sorcerer_can_resist_their_element_from_level_6(level, had):
    names = [each.name for each in options.options(Skirmish("Sorcerer", level)["hero"])]
    assert ("Resist fire" in names) == had


def test_a_sculpted_spell_spares_a_friend():
    table = Skirmish("Wizard", 5, "ogre")
    table.act("hero", "feature:wizard.sculpt-spells", "friend")
    table.cast("hero", "fireball", "ogre", "friend", d20=2)
    assert (table.lost("ogre"), table.lost("friend")) == (24, 0)


def test_a_potent_cantrip_deals_half_on_a_save():
    table = Skirmish("Wizard", 6, "ogre")
    table.cast("hero", "acid-splash", "ogre", d20=20)
    assert table.lost("ogre") == 3


@pytest.mark.parametrize(("level", "made"), [(3, 1), (5, 1), (5, 2)])
def test_horde_breaker_gives_exactly_one_more_attack(level, made):
    table = picking("Ranger", level, "hunters-prey", "horde-breaker", "troll")
    for _ in range(made):
        table.act("hero", table.option("hero", "Unarmed"), "troll")
    before = paying.attacks_left(table["hero"])
    table.act("hero", "feature:ranger.horde-breaker")
    assert paying.attacks_left(table["hero"]) == before + 1


def test_the_open_hand_is_offered_only_in_a_flurry():
    table = Skirmish("Monk", 3, "ogre")
    assert not table.act("hero", table.option("hero", "Unarmed"), "ogre").offers
    assert len(table.act("hero", table.option("hero", "Flurry of"), "ogre").offers) == 6


def test_taking_one_reaction_withdraws_the_others():
    def struck(taking=()):
        table = Skirmish("Bard", 10, "ogre")
        return table.act("ogre", table.option("ogre", "Greatclub"), "hero", taking=taking)

    offers = struck().offers
    assert [each.option.rpartition("/")[2] for each in offers] == [
        "cut-the-attack",
        "cut-the-damage",
    ]
    assert struck(offers[1:]).offers == []


def test_a_paladins_aura_needs_them_awake():
    table = Skirmish("Paladin", 6)
    assert table["hero"].rules.about("save", {"wis"}).flat > 0
    suffer(table, "unconscious")
    assert table["hero"].rules.about("save", {"wis"}).flat == 0


def test_armor_of_shadows_is_for_the_warlock_alone():
    table = Skirmish("Warlock", 2)
    table.act("hero", table.option("hero", "Armor of Shadows"), "friend")
    assert (table.effects("hero"), table.effects("friend")) == (["Mage Armor"], [])


def test_an_eldritch_master_regains_every_pact_slot():
    table = Skirmish("Warlock", 20)
    table.stored["hero"].slots_used[PACT] = 4
    assert "4 pact slots" in told(table.act("hero", "feature:warlock.eldritch-master"))
    assert paying.slots_left(table["hero"], PACT) == 4
