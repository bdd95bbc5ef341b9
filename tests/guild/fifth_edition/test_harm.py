import pytest

from games.engine.refusal import Refusal
from guild.fifth_edition import checks, health, rests, stress, wounds
from guild.fifth_edition.checks import Test as Roll
from guild.fifth_edition.health import Blow
from guild.fifth_edition.model import Counter, Wound
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import HARM_TABLES
from tests.guild.fifth_edition.cast import character, showing


def hit(sheet, amount, *faces, **how):
    dice = showing(*faces)
    health.hurt(sheet, Blow(amount, **how), dice, HARM_TABLES)
    dice.check_all_used()
    return sheet


def strain(sheet, amount, *faces):
    dice = showing(*faces)
    stress.gain(sheet, amount, dice, HARM_TABLES)
    dice.check_all_used()
    return sheet


def test_temporary_hit_points_go_first():
    sheet = character()
    sheet.temporary_hp = 3
    assert (hit(sheet, 5).hp, sheet.temporary_hp) == (8, 0)


def test_dropping_to_0_opens_a_wound_which_exhausts():
    sheet = hit(character(), 10, 7)
    assert list(sheet.wounds.values()) == [Wound(place="head")]
    assert health.is_dying(sheet)
    assert Numbers(sheet).exhaustion == 1


def test_a_violent_drop_gives_an_injury_in_place_of_the_wound():
    sheet = hit(character(), 10, 6, violent=True)
    assert (sheet.wounds, sheet.injuries["injury"].dc, Numbers(sheet).exhaustion) == ({}, 15, 1)
    wounds.treat_injury(sheet, "injury")
    assert Numbers(sheet).exhaustion == 0


def test_massive_damage_kills_outright():
    assert hit(character(), 19, 1).fate == "alive"
    assert hit(character(), 20).fate == "dead"


def test_a_half_orc_stays_up_once_per_long_rest():
    sheet = hit(character("Half-Orc"), 10)
    assert (sheet.hp, sheet.wounds) == (1, {})
    assert hit(sheet, 1, 1).hp == 0


@pytest.mark.parametrize(
    ("faces", "fate", "hp", "stable"),
    [
        ([10, 9, 10, 9, 10], "alive", 0, True),
        ([9, 1], "dead", 0, False),
        ([2, 20], "alive", 1, False),
    ],
)
def test_death_saves(faces, fate, hp, stable):
    sheet = hit(character(), 10, 1)
    for face in faces:
        health.death_save(sheet, face)
    assert (sheet.fate, sheet.hp, sheet.stable) == (fate, hp, stable)


def test_damage_at_0_ends_stability_and_a_critical_counts_twice():
    sheet = hit(character(), 10, 1)
    health.stabilise(sheet)
    assert (hit(sheet, 1, critical=True).death_failures, sheet.stable) == (2, False)


@pytest.mark.parametrize(("face", "treated", "left"), [(1, False, 0), (8, False, 1), (9, True, 1)])
def test_a_critical_hit_can_reopen_a_treated_wound(face, treated, left):
    sheet = character()
    sheet.wounds["w"] = Wound(place="arm", treated=True)
    hit(sheet, 1, face, critical=True)
    assert (sheet.wounds["w"].treated, Numbers(sheet).hit_dice_left) == (treated, {"d10": left})


def test_exhaustion_builds_up_to_death():
    sheet, seen = character(bare=True), []
    for sheet.fatigue in range(1, 7):
        health.settle(sheet)
        numbers = Numbers(sheet)
        seen.append((numbers.speed, checks.leaning(numbers, Roll("save", "wis")).edge, sheet.hp))
    worse = "disadvantage"
    assert seen[:5] == [(30, "", 10), (15, "", 10), (15, worse, 10), (15, worse, 5), (0, worse, 5)]
    assert sheet.fate == "dead"


def test_one_gain_across_two_thresholds_gives_two_different_afflictions():
    sheet = strain(strain(character(), 19), 11, 1, 6, 100)
    assert list(sheet.afflictions) == ["Fearful", "Courageous"]


def test_a_threshold_snaps_once_until_a_long_rest_and_then_only_when_crossed_upwards():
    sheet = strain(character(), 20, 1)
    stress.relieve(sheet, 1)
    strain(sheet, 1)
    rests.long_rest(sheet)
    assert strain(sheet, 1).stress == 21
    stress.relieve(sheet, 2)
    assert len(strain(sheet, 1, 73).afflictions) == 2


def test_a_fourth_affliction_is_a_breakdown_and_recovery_leaves_a_mark():
    sheet = strain(character(), 35, 73, 78, 83)
    assert sheet.fate == "alive"
    stress.afflict(sheet, showing(1), HARM_TABLES)
    assert sheet.fate == "broken"
    stress.attempt_cure(sheet, "Fearful", showing(20, 20), HARM_TABLES)
    stress.recover(sheet)
    stress.relieve(sheet)
    assert (sheet.fate, sheet.stress) == ("alive", 10)


def test_at_breaking_point_a_hit_drops_but_allows_death_saves():
    sheet = strain(character(), 99, 73, 78, 83)
    assert (sheet.stress, hit(sheet, 1, attack=False).hp) == (40, 9)
    assert health.is_dying(hit(sheet, 1, 1))


@pytest.mark.parametrize(
    ("faces", "held", "left"), [([1, 73], 2, 20), ([9], 1, 20), ([10], 0, 20), ([20], 0, 0)]
)
def test_the_weeks_one_cure_attempt(faces, held, left):
    sheet = strain(character(), 20, 1)
    stress.attempt_cure(sheet, "Fearful", showing(*faces), HARM_TABLES)
    assert (len(sheet.afflictions), sheet.stress) == (held, left)
    with pytest.raises(Refusal):
        stress.attempt_cure(sheet, "Fearful", showing(15), HARM_TABLES)


def test_advantage_and_disadvantage_cancel_and_say_why():
    sheet = strain(character(), 30, 1, 92)
    lean = checks.leaning(Numbers(sheet), Roll("stress", "wis"))
    assert lean.why == "Advantage (Perceptive) and disadvantage (Fearful) cancel out."


def spent_warlock():
    sheet = character(calling="Warlock", level=4)
    sheet.hp, sheet.stress, sheet.fatigue, sheet.burnout = 3, 15, 1, "empty"
    sheet.slots_used, sheet.hit_dice_used = {"pact": 2}, {"d8": 4}
    sheet.counters = {r: Counter(name=r, most=1, used=1, recharge=r) for r in ("short", "long")}
    sheet.wounds["w"] = Wound(place="arm")
    return sheet


def test_a_short_rest_raises_burnout_one_size_and_recharges_what_names_it():
    rests.short_rest(sheet := spent_warlock())
    assert (sheet.burnout, sheet.slots_used, sheet.hp, sheet.stress) == ("d4", {}, 3, 15)
    assert [counter.used for counter in sheet.counters.values()] == [0, 1]


def test_a_long_rest_leaves_stress_and_a_wounds_exhaustion():
    rests.long_rest(sheet := spent_warlock())
    numbers = Numbers(sheet)
    assert (sheet.burnout, sheet.hp, sheet.stress) == ("d12", numbers.max_hp, 15)
    assert (numbers.exhaustion, numbers.hit_dice_left) == (1, {"d8": 2})


def test_a_wound_gets_one_roll_to_heal_for_each_long_rest():
    rests.long_rest(sheet := spent_warlock())
    wounds.roll_to_heal(sheet, "w", showing(14, 20))
    with pytest.raises(Refusal, match="one roll"):
        wounds.roll_to_heal(sheet, "w", showing(20, 20))
    rests.long_rest(sheet)
    wounds.roll_to_heal(sheet, "w", showing(15, 15))
    assert not sheet.wounds
