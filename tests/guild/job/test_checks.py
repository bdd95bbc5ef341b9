from tests.guild.job.party import ASH, BRIN, COLE
from tests.support.sitting import SCREEN


def test_any_skill_pairs_with_any_ability(job):
    job.tap("Mara", "job.set_training", character=ASH, skill="medicine", training=1)
    job.tap("Mara", "job.check", character=ASH, test="medicine", ability="dex", faces=[11])
    assert job.told == "15. Ash's Dexterity (Medicine) check: 11 + 4 = 15."


def test_disadvantage_applies_itself_and_the_result_says_why(job):
    job.tap("Mara", "job.find", character=ASH, name="Barrel")
    job.tap("Mara", "job.set_fatigue", character=ASH, level=1)
    job.tap("Mara", "job.check", character=ASH, test="str", faces=[18, 4])
    assert job.told == "4. Ash's Strength check: 4. Disadvantage: Encumbered and exhaustion 1."


def test_a_player_rolls_only_for_their_own_character(job):
    assert "not your character" in job.refused("Tom", "job.check", character=ASH, test="str")
    assert "not your character" in job.refused("Tom", "job.damage", everyone=True, amount=1)
    assert "not on this job" in job.refused("Sam", "job.check", character=99, test="str")


def test_a_face_that_the_die_lacks_is_refused(job):
    assert "no 21" in job.refused("Mara", "job.check", character=ASH, test="str", faces=[21])


def test_a_call_is_answered_once_and_only_by_those_asked(job):
    call = job.tap("Sam", "job.call", test="save:dex", dc=12, characters=[ASH])
    assert "Roll Dexterity save +2 against DC 12: 55%" in job.reads("Mara")
    assert "did not call" in job.refused("Tom", "job.answer", character=BRIN, call=call)
    job.tap("Mara", "job.answer", character=ASH, call=call, faces=[10])
    assert job.last.verdict == "Success."
    assert "already rolled" in job.refused("Mara", "job.answer", character=ASH, call=call)


def test_a_late_answer_does_not_land_on_the_next_call(job):
    first = job.tap("Sam", "job.call", test="stealth")
    job.tap("Sam", "job.call", test="arcana")
    assert "Too late" in job.refused("Mara", "job.answer", character=ASH, call=first)


def test_a_hidden_dc_stays_with_the_seat_that_set_it(job):
    call = job.tap("Sam", "job.call", test="perception", dc=37, hidden=True)
    job.tap("Mara", "job.answer", character=ASH, call=call, faces=[10])
    assert "DC 37" in job.reads("Sam")
    job.tap("Sam", "table.hand_over", seat=job.seat("Tom"))
    for viewer in ("Mara", "Tom", SCREEN):
        assert "DC 37" not in job.reads(viewer)
        assert "failure" not in job.reads(viewer).lower()
    assert "no hidden DC" in job.refused("Tom", "job.judge_call", call=call)


def test_correcting_the_dc_keeps_the_dice(job):
    call = job.tap("Sam", "job.call", test="str", dc=15)
    job.tap("Sam", "job.roll_the_rest", call=call, faces=[15, 12, 3])
    assert job.last.verdict == "1 of 3 pass."
    job.tap("Sam", "job.judge_call", call=call, dc=10)
    assert job.last.verdict == "2 of 3 pass."


def test_a_failed_stress_check_brings_its_stress(job):
    assert "needs a DC" in job.refused("Sam", "job.call", test="stress")
    call = job.tap("Sam", "job.call", test="stress", dc=12, tier="major")
    job.tap("Sam", "job.roll_the_rest", call=call, faces=[11, 10, 1])
    assert [job.sheet(each).stress for each in (ASH, BRIN, COLE)] == [4, 0, 4]


def test_a_call_on_everyone_passes_over_the_unconscious_unless_it_is_a_save(job):
    job.tap("Sam", "job.damage", characters=[COLE], amount=job.sheet(COLE).hp, faces=[1])
    job.tap("Sam", "job.call", test="stealth")
    assert "calls on everyone" in job.told
    assert job.state.call.asked == (ASH, BRIN)
    job.tap("Sam", "job.call", test="save:con")
    assert job.state.call.asked == (ASH, BRIN, COLE)
