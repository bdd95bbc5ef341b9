"""Spells through the resolver. The caster has DC 15 and +7 to hit, and dice show 10 or 3."""

import pytest

from guild.fifth_edition.combat import lasting, options, turns
from guild.fifth_edition.vocabulary.durations import HOUR, MINUTE
from tests.guild.fifth_edition.skirmish import Skirmish, told


def fight(*monsters):
    return Skirmish("Sorcerer", 5, *(monsters or ("ogre",)))


def outcomes(scene):
    return [line.outcome for line in scene.lines if line.outcome]


def test_blight_does_its_worst_to_a_plant():
    table = fight("treant", "ogre")
    assert "Disadvantage" in told(table.cast("hero", "blight", "treant", d20=2))
    assert "Disadvantage" not in told(table.cast("hero", "blight", "ogre", d20=2))
    assert (table.lost("treant"), table.lost("ogre")) == (64, 24)


def test_a_spells_own_modifiers_see_its_target_and_not_its_caster():
    table = fight("lich")
    assert "Disadvantage" not in told(table.cast("lich", "sunbeam", "friend"))
    assert "Disadvantage" in told(table.cast("hero", "sunbeam", "lich"))


@pytest.mark.parametrize(
    ("spell", "switch"), [("charm-person", "fighting"), ("shocking-grasp", "metal")]
)
def test_a_switch_gives_a_spells_roll_advantage(spell, switch):
    assert "Advantage" not in told(fight("guard").cast("hero", spell, "guard"))
    assert "Advantage" in told(fight("guard").cast("hero", spell, "guard", switches=[switch]))


def test_harm_leaves_one_hit_point():
    table = fight("goblin")
    table.cast("hero", "harm", "goblin", d20=20)
    table.cast("goblin", "harm", "hero", d20=1, die=6)
    assert (table.stored["goblin"].hp, table.stored["hero"].hp, table["hero"].max_hp) == (1, 1, 1)


def test_shield_is_offered_once_against_magic_missile_and_stops_every_dart():
    def missiles(taking=()):
        table = Skirmish("Wizard", 5, "mage")
        return table, table.cast("mage", "magic-missile", "hero", taking=taking)

    struck, scene = missiles()
    assert [offer.option for offer in scene.offers] == ["spell:shield"]
    shielded, _ = missiles(scene.offers)
    assert (struck.lost("hero"), shielded.lost("hero")) == (12, 0)


def test_sanctuary_turns_away_an_attacker_who_fails_its_save():
    table = fight()
    table.cast("hero", "sanctuary", "friend")
    club = table.option("ogre", "Greatclub")
    assert outcomes(table.act("ogre", club, "friend", d20=15)) == ["failed"]
    assert outcomes(table.act("ogre", club, "friend", d20=18)) == ["saved", "hit"]


def test_sanctuary_ends_on_a_spell_at_an_enemy_but_not_at_a_friend():
    table = fight()
    table.cast("hero", "sanctuary", "hero")
    table.cast("hero", "cure-wounds", "friend")
    assert table.effects("hero") == ["Sanctuary"]
    table.cast("hero", "sacred-flame", "ogre")
    assert table.effects("hero") == []


def test_mirror_images_draw_attacks_until_they_are_gone():
    table = fight()
    table.cast("hero", "mirror-image", "hero")
    club = table.option("ogre", "Greatclub")
    for _ in range(3):
        table.act("ogre", club, "hero", d20=11)
    assert (table.lost("hero"), table.effects("hero")) == (0, [])
    table.act("ogre", club, "hero", d20=11)
    assert table.lost("hero") == 10


def test_the_last_mirror_image_needs_an_11():
    table = fight()
    table.cast("hero", "mirror-image", "hero")
    for _ in range(3):
        table.act("ogre", table.option("ogre", "Greatclub"), "hero", d20=10)
    assert (table.lost("hero"), table.effects("hero")) == (10, ["Mirror Image"])


def test_a_warding_bond_shares_damage_once_even_when_it_is_mutual():
    table = fight()
    table.cast("hero", "warding-bond", "friend")
    table.cast("friend", "warding-bond", "hero")
    table.act("ogre", table.option("ogre", "Greatclub"), "friend", d20=19)
    assert (table.lost("friend"), table.lost("hero")) == (5, 5)


def test_there_are_ten_goodberries():
    table = fight()
    table.stored["friend"].hp -= 20
    table.cast("hero", "goodberry", "hero")
    for _ in range(10):
        table.act("hero", table.option("hero", "Eat a berry"), "friend")
    assert (table.lost("friend"), table.effects("hero")) == (10, [])


def test_magic_weapon_stays_on_one_weapon():
    table = fight("tarrasque")
    weapons = {each.item: each for each in options.options(table["friend"], "weapon")}
    first, second, *_ = weapons.values()
    table.cast("hero", "magic-weapon", "friend", slot=4)
    assert "Magic Weapon, +2" in told(table.act("friend", first.key, "tarrasque"))
    assert "Magic Weapon" not in told(table.act("friend", second.key, "tarrasque"))


def test_enfeeblement_halves_a_monsters_strength_attacks_only():
    table = fight("ogre", "goblin")
    for key, attack, damage in (("ogre", "Greatclub", 5), ("goblin", "Scimitar", 5)):
        table.cast("hero", "ray-of-enfeeblement", key, d20=19)
        before = table.lost("friend")
        table.act(key, table.option(key, attack), "friend", d20=19)
        assert table.lost("friend") - before == damage


def test_haste_gives_an_action_and_ends_in_lethargy():
    table = fight()
    table.cast("hero", "haste", "friend")
    scene = table.scene("friend")
    turns.start(scene, [scene.creatures["friend"]])
    assert table.stored["friend"].used == {"action": -1}
    table.cast("hero", "blur", "hero")
    assert table.effects("friend") == ["Lethargic"]


def test_a_high_curse_lasts_longer_with_no_concentration():
    table = fight()
    table.cast("hero", "bestow-curse", "ogre", slot=5, d20=2)
    assert lasting.concentration(table["hero"]) is None
    table.wait(8 * HOUR - MINUTE)
    assert table.effects("ogre")
    table.wait(MINUTE)
    assert not table.effects("ogre")


def test_concentration_goes_when_the_dominated_break_free():
    table = fight("gladiator")
    table.cast("hero", "dominate-person", "gladiator", d20=2)
    table.cast("friend", "magic-missile", "gladiator", d20=19)
    assert table.stored["hero"].lasting == {}


def test_death_ward_stops_a_killing_word_once():
    table = fight("lich")
    table.cast("hero", "death-ward", "friend")
    table.cast("lich", "power-word-kill", "friend")
    assert not table["friend"].dead
    table.cast("lich", "power-word-kill", "friend")
    assert table["friend"].dead


def test_spikes_hurt_for_each_step():
    table = fight()
    table.cast("hero", "spike-growth", "hero")
    table.act("hero", table.option("hero", "Moves through"), "ogre", points=3)
    assert table.lost("ogre") == 18


def test_sleet_breaks_concentration():
    table = fight("mage")
    table.cast("mage", "blur", "mage")
    table.cast("hero", "sleet-storm", "hero")
    table.act("hero", table.option("hero", "Concentrates"), "mage", d20=2)
    assert table.effects("mage") == []


def test_hellish_rebuke_is_not_offered_against_oneself():
    table = Skirmish("Warlock", 5, "ogre")
    assert table.act("ogre", table.option("ogre", "Greatclub"), "hero", d20=19).offers
    assert not table.cast("hero", "contact-other-plane", "hero", d20=2, die=2).offers


def test_a_cure_with_nothing_to_end_says_so():
    assert "nothing" in told(fight().cast("hero", "lesser-restoration", "friend"))
