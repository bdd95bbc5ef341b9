"""How hard a fight is, whom it could kill outright, and scaling it."""

import random
import statistics

import pytest

from guild.fifth_edition import library
from guild.fifth_edition.vocabulary.entries import Monster
from guild.noticeboard.rules.difficulty import (
    Adventurer,
    adventurer,
    band,
    dangers,
    squads_of,
    strain,
    usual_party,
)
from guild.noticeboard.rules.outline import FoeGroup, Trap
from guild.noticeboard.rules.scaling import HARSHEST, leader_of, scaled
from guild.noticeboard.screens.gauge import gauge, perils, share
from tests.bench import difficulty as simulated
from tests.guild.fifth_edition.cast import character


def foes(**counts):
    keys = {f"monster:{name.replace('_', '-')}": count for name, count in counts.items()}
    return squads_of(FoeGroup(monster=key, count=count) for key, count in keys.items())


def with_health(hp, max_hp, name="Ash"):
    return (Adventurer(name, 1, hp, max_hp, 14),)


def test_a_fight_is_harder_for_fewer_weaker_or_wounded_characters():
    orcs, party = foes(orc=3), usual_party(2)
    usual = strain(orcs, party)
    assert strain(orcs, party[:3]) > usual > strain(orcs, usual_party(2, 5))
    assert strain(orcs, usual_party(1)) > usual > strain(orcs, usual_party(3))
    assert strain(orcs, tuple(each._replace(hp=5) for each in party)) > usual
    assert strain(orcs, tuple(each._replace(ac=18) for each in party)) < usual
    assert strain(foes(orc=6), party) > 2 * usual


def test_the_bands_run_from_a_rat_to_a_dragon():
    assert band(strain(foes(giant_rat=1), usual_party(1))) == "Easy"
    assert band(strain(foes(young_red_dragon=1), usual_party(1))) == "Overwhelming"


def test_a_party_that_is_all_down_has_no_chance():
    assert gauge(foes(rat=1), with_health(0, 8)).band == "Overwhelming"


def test_temporary_hit_points_count():
    sheet = character()
    sheet.temporary_hp = 5
    assert adventurer(sheet).hp == sheet.hp + 5


@pytest.mark.parametrize(
    ("hp", "max_hp", "luck"),
    [(6, 7, 0), (7, 7, 1), (10, 10, 1), (10, 11, 2), (18, 18, 2), (18, 19, None)],
)
def test_a_blow_kills_outright_if_what_is_left_over_reaches_the_maximum(hp, max_hp, luck):
    """An ogre's club deals 2d8+4: 13 on average, at most 20, and 36 on a critical hit."""
    found = dangers(foes(ogre=1), with_health(hp, max_hp))
    assert [each.luck for each in found] == ([] if luck is None else [luck])


def test_a_warning_names_the_foe_its_blow_and_only_those_at_risk():
    party = with_health(7, 7, "Brin") + with_health(40, 40, "Hild")
    [peril] = perils(foes(ogre=1), party)
    assert peril.text == (
        "Ogre’s Greatclub could kill Brin outright, with a high roll (up to 20 damage)."
    )


def test_a_warning_counts_what_surprise_adds_and_what_a_save_cannot_double():
    assert dangers(foes(bugbear=1), with_health(15, 15))[0].luck == 1
    pit = Trap(name="Pit", damage="3d6")
    assert [each.source for each in dangers((), with_health(9, 9), [pit])] == ["Pit"]
    assert not dangers((), with_health(9, 10), [pit])


def test_every_monster_can_be_judged_and_scaled():
    for key, _ in library.every("monster", Monster):
        squads = squads_of([FoeGroup(monster=key)])
        assert gauge(squads, usual_party(3)).band
        assert scaled(squads, 3, usual_party(1, 2))[0].size == 1


def test_a_monster_that_is_unknown_is_left_out():
    assert squads_of([FoeGroup(), FoeGroup(monster="spell:bless")]) == ()


def test_a_fair_fight_is_left_alone_for_the_party_that_it_was_written_for():
    written = foes(goblin=2, bugbear=1)
    assert scaled(written, 2, usual_party(2)) == written


@pytest.mark.parametrize("seed", range(40))
def test_scaling_keeps_the_leader_and_lands_near_what_was_written(seed):
    chance = random.Random(seed)
    rating, written = chance.choice(
        [
            (1, foes(kobold=5)),
            (3, foes(orc=2, ogre=1)),
            (5, foes(troll=1, wolf=3)),
            (8, foes(young_green_dragon=1)),
        ]
    )
    party = usual_party(max(1, rating + chance.randint(-2, 2)), chance.randint(3, 6))
    fitted, leader = scaled(written, rating, party), leader_of(written)
    assert [each.threat for each in fitted] == [each.threat for each in written]
    assert fitted[leader].size >= 1
    aim = min(HARSHEST, strain(written, usual_party(rating)))
    assert 0.6 < strain(fitted, party) / aim < 1.5


def test_scaling_tames_a_blow_that_would_usually_kill():
    party = with_health(6, 6) * 6
    assert dangers(foes(ogre=1), party)[0].luck == 0
    assert all(each.luck for each in dangers(scaled(foes(ogre=1), 2, party), party))


def test_the_estimate_follows_fights_played_by_the_resolver():
    played = [
        (min(1, strain(squads_of(groups), party)), lost)
        for party, groups, (lost, *_) in simulated.trials(40)
    ]
    assert statistics.correlation(*zip(*played, strict=True)) > 0.6


@pytest.mark.parametrize(
    ("cost", "words"),
    [(0, "about 5%"), (0.19, "about 15%"), (0.2, "about 20%"), (0.74, "about 70%"), (1.3, "all")],
)
def test_a_share_is_never_rounded_up_into_the_next_band(cost, words):
    assert share(cost) == words
