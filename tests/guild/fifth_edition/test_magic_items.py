"""What magic items come to. Every d20 shows 10 unless given, and a d6 shows 4."""

import pytest

from guild.fifth_edition import inventory, library, treasure
from guild.fifth_edition.combat import options
from guild.fifth_edition.vocabulary.entries import MagicItem
from guild.job.rules import resolving
from tests.guild.job.trials import HERO, MONSTER, PARTNER, Trial, creature, grown, stored, told


@pytest.fixture
def trial(db, monkeypatch):
    return Trial(monkeypatch)


def holding(trial, name, level=1):
    """A goblin is there too."""
    key, sheet = f"item:{name}", grown(level=level)
    item = treasure.made(key, library.find(key, MagicItem), {})
    item.in_use = item.attuned = True
    inventory.put(sheet, item)
    return trial.job(sheet, "monster:goblin")


def ways(job, kind="item"):
    return list(options.options(creature(job, HERO), kind))


def swing(trial, job, face):
    option = ways(job, "weapon")[0].key
    return trial.play(job, "job.act", face, by=[HERO], option=option, targets=[PARTNER])


def suffer(trial, job, action, face=10):
    return trial.play(job, "job.act", face, by=[MONSTER], option=f"action/{action}", targets=[HERO])


def test_a_spell_is_named_once_with_the_item_that_casts_it(trial):
    [way] = ways(holding(trial, "wand-of-fireballs"))
    assert way.name == "Fireball (Wand of Fireballs)"


def test_an_item_that_casts_on_its_wearer_casts_on_nobody_else(trial):
    assert [way.action.aim for way in ways(holding(trial, "boots-of-levitation"))] == ["self"]


@pytest.mark.parametrize(("face", "damage"), [(19, 12), (20, 20)])
def test_a_natural_20_rider_is_automatic_and_no_other_critical_hit_has_it(trial, face, damage):
    after = swing(trial, holding(trial, "vicious-weapon", level=3), face)
    assert "critically hits" in told(after)
    assert stored(after, PARTNER).hp == 400 - damage
    assert not list(resolving.open_offers(after))


def test_an_arrow_catching_shield_counts_against_ranged_attacks_alone(trial):
    job = holding(trial, "arrow-catching-shield")
    assert "against AC 14" in told(suffer(trial, job, "scimitar"))
    assert "against AC 16" in told(suffer(trial, job, "shortbow"))


def test_a_cloak_of_displacement_fails_from_damage_until_its_wearers_turn(trial):
    job = suffer(trial, holding(trial, "cloak-of-displacement"), "scimitar", 19)
    assert "Disadvantage" in told(job)
    assert "Disadvantage" not in told(suffer(trial, job, "scimitar"))
    while job.fight.turn != HERO:
        job = trial.play(job, "job.end_turn", turn=job.fight.turn, round=job.fight.round)
    assert "Disadvantage" in told(suffer(trial, job, "scimitar"))


@pytest.mark.parametrize(("face", "offers"), [(15, 0), (2, 1)])
def test_a_luck_blade_offers_its_reroll_only_after_a_miss(trial, face, offers):
    job = holding(trial, "luck-blade")
    stored(job, PARTNER).ac = 15
    assert len(list(resolving.open_offers(swing(trial, job, face)))) == offers


@pytest.mark.parametrize(
    ("name", "note"), [("dancing-sword", "after four attacks"), ("horn-of-blasting", "it explodes")]
)
def test_a_note_on_the_item_itself_is_shown_however_its_target_fares(trial, name, note):
    job = holding(trial, name)
    after = trial.play(job, "job.act", 20, by=[HERO], option=ways(job)[0].key, targets=[PARTNER])
    assert note in told(after)


def test_an_effect_is_named_after_its_item_and_not_after_the_button(trial):
    job = holding(trial, "dagger-of-venom")
    after = trial.play(job, "job.act", by=[HERO], option=ways(job)[0].key)
    assert [each.name for each in stored(after, HERO).lasting.values()] == ["Dagger of Venom"]


def test_a_potion_of_speed_ends_in_a_lost_turn(trial):
    job = holding(trial, "potion-of-speed")
    job = trial.play(job, "job.act", by=[HERO], option=ways(job)[0].key)
    [effect] = stored(job, HERO).lasting
    after = trial.play(job, "job.end_effect", creature=HERO, effect=effect)
    assert [creature(each, HERO).numbers.speed for each in (job, after)] == [60, 0]
