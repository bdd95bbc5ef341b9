"""What monsters' actions come to. Every d20 shows 10 unless given, and a d6 shows 4."""

import pytest

from guild.fifth_edition import library, summaries
from guild.fifth_edition.vocabulary.entries import Monster
from guild.job.rules import resolving
from tests.guild.job.trials import FRIEND, HERO, MONSTER, Trial, creature, grown, stored, told


@pytest.fixture
def trial(db, monkeypatch):
    return Trial(monkeypatch)


def facing(trial, monster):
    return trial.job(grown(level=1), f"monster:{monster}")


def act(trial, job, action, target=FRIEND):
    return trial.play(job, "job.act", by=[MONSTER], option=f"action/{action}", targets=[target])


def strike(trial, job, face):
    return trial.play(job, "job.act", face, by=[HERO], option="weapon:unarmed", targets=[MONSTER])


def harm(trial, job, amount):
    return trial.play(job, "job.damage", foes=[MONSTER], amount=amount)


def test_a_vampire_drains_and_heals_by_the_necrotic_damage_alone(trial):
    job = act(trial, facing(trial, "vampire-spawn"), "bite")
    assert stored(job, FRIEND).hp == 400 - 7 - 8
    assert (stored(job, FRIEND).drained, stored(job, MONSTER).hp) == (8, 408)


@pytest.mark.parametrize(("hp", "damage"), [(500, 8), (499, 4)])
def test_a_swarm_rolls_half_its_dice_from_half_its_hit_points(trial, hp, damage):
    job = facing(trial, "swarm-of-rats")
    stored(job, MONSTER).hp = hp
    assert stored(act(trial, job, "bites"), FRIEND).hp == 400 - damage


def test_a_swarm_is_described_at_full_strength():
    rats = library.find("monster:swarm-of-rats", Monster)
    assert "2d6 piercing" in summaries.summary(rats.action["bites"], summaries.plain_values(rats))


@pytest.mark.parametrize(("face", "offers"), [(10, 1), (11, 1), (12, 0), (20, 0)])
def test_a_parry_is_offered_only_if_it_would_turn_the_blow(trial, face, offers):
    job = facing(trial, "noble")
    # The blow is at +4, and a parry adds 2.
    stored(job, MONSTER).ac = 14
    assert len(list(resolving.open_offers(strike(trial, job, face)))) == offers


@pytest.mark.parametrize(("hp", "paralyzed"), [(9, True), (8, False), (400, False)])
def test_a_spiders_venom_paralyses_only_whom_the_poison_drops(trial, hp, paralyzed):
    job = facing(trial, "giant-spider")
    stored(job, FRIEND).hp = hp
    bitten = creature(act(trial, job, "bite"), FRIEND)
    assert ("paralyzed" in bitten.conditions, bitten.stored.stable) == (paralyzed, paralyzed)


def test_the_swallowed_are_freed_by_its_death_and_not_by_its_sleep(trial):
    job = act(trial, act(trial, facing(trial, "giant-toad"), "bite"), "swallow")
    job = trial.play(job, "job.set_foe_condition", foe=MONSTER, condition="unconscious", on=True)
    assert creature(harm(trial, job, 1), FRIEND).conditions == {"restrained", "blinded"}
    assert not creature(harm(trial, job, 400), FRIEND).conditions


def test_a_harpys_song_ends_when_she_is_incapacitated(trial):
    job = act(trial, facing(trial, "harpy"), "luring-song")
    assert "charmed" in creature(harm(trial, job, 1), FRIEND).conditions
    job = trial.play(job, "job.set_foe_condition", foe=MONSTER, condition="stunned", on=True)
    assert not creature(job, FRIEND).conditions


def test_invisibility_ends_with_concentration_and_concentration_with_it(trial):
    job = act(trial, facing(trial, "duergar"), "invisibility")
    assert "invisible" in creature(harm(trial, job, 1), MONSTER).conditions
    assert not stored(harm(trial, job, 60), MONSTER).lasting
    assert not stored(act(trial, job, "war-pick"), MONSTER).lasting
    assert not creature(act(trial, job, "enlarge"), MONSTER).conditions


@pytest.mark.parametrize(("hp", "mentioned"), [(400, True), (999, False)])
def test_regeneration_is_told_of_only_when_there_is_a_wound(trial, hp, mentioned):
    job = facing(trial, "troll")
    stored(job, MONSTER).hp, job.fight.turn, job.fight.acted = hp, FRIEND, [HERO]
    after = trial.play(job, "job.end_turn", turn=FRIEND, round=1)
    assert after.fight.turn == MONSTER
    assert ("Regeneration" in told(after)) == mentioned


def test_a_dying_mephit_reminds_the_gm_and_can_still_burst(trial):
    job = harm(trial, facing(trial, "magma-mephit"), 400)
    assert "Use Death Burst" in told(job)
    assert stored(act(trial, job, "death-burst"), FRIEND).hp == 392


@pytest.mark.parametrize(("switches", "damage"), [([], 7), (["charge"], 15)])
def test_an_elks_ram_deals_more_and_flattens_only_after_a_charge(trial, switches, damage):
    order = {"option": "action/ram", "targets": [FRIEND], "switches": switches}
    rammed = stored(trial.play(facing(trial, "elk"), "job.act", by=[MONSTER], **order), FRIEND)
    assert (400 - rammed.hp, "prone" in rammed.conditions) == (damage, bool(switches))
