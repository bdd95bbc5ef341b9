from guild.job.rules.handover import homecoming
from tests.guild.job.party import ASH, BRIN, COLE


def drop(job):
    job.tap("Sam", "job.damage", characters=[ASH], amount=10, faces=[1])


def test_one_tap_reaches_everyone(job):
    job.tap("Sam", "job.damage", everyone=True, amount=3)
    job.tap("Sam", "job.stress", everyone=True, tier="monstrous", how=["rolled"], faces=[2])
    job.tap("Sam", "job.relieve", characters=[BRIN], tier="moderate")
    job.tap("Sam", "job.heal", characters=[ASH], amount=99)
    sheets = [job.sheet(each) for each in (ASH, BRIN, COLE)]
    assert [(sheet.hp, sheet.stress) for sheet in sheets] == [(10, 6), (11, 4), (5, 6)]
    assert "Choose who" in job.refused("Sam", "job.damage", amount=3)


def test_the_unconscious_and_the_dead_cannot_act_but_the_dead_have_last_words(job):
    drop(job)
    assert "unconscious" in job.cannot("Mara", ASH, "weapon:longsword")
    for face in (1, 9):
        job.tap("Mara", "job.death_save", character=ASH, faces=[face])
    assert "Ash is dead" in job.refused("Mara", "job.check", character=ASH, test="str")
    assert "Ash’s last words" in job.reads("Mara")
    job.tap("Mara", "job.last_words", character=ASH, words="Keep the receipts.")
    job.tap("Mara", "job.hand_over", character=ASH, item="longbow", to=COLE)
    assert homecoming(job.state).last_words == {ASH: "Keep the receipts."}


def test_deaths_keep_their_order_and_a_d20_breaks_ties(job):
    job.tap("Sam", "job.set_fate", character=BRIN, fate="dead")
    job.tap("Sam", "job.damage", everyone=True, amount=99, faces=[7, 7, 3, 18])
    assert homecoming(job.state).deaths == (BRIN, COLE, ASH)
    job.tap("Sam", "job.set_fate", character=BRIN, fate="alive")
    assert homecoming(job.state).deaths == (COLE, ASH)


def test_a_breakdown_takes_a_character_out_of_play(job):
    job.tap("Sam", "job.stress", characters=[ASH], amount=35, faces=[1, 13, 19])
    job.tap("Sam", "job.inflict", character=ASH, what="affliction", faces=[100])
    back = homecoming(job.state)
    assert (back.breakdowns, back.deaths) == ((ASH,), ())


def test_the_hall_of_legends_rerolls_one_death_save_even_the_fatal_one(job):
    drop(job)
    for face in (1, 2):
        job.tap("Mara", "job.death_save", character=ASH, faces=[face])
    job.tap("Mara", "job.invoke_legend", character=ASH, legend="Old Tam", faces=[15])
    sheet = job.sheet(ASH)
    assert (sheet.fate, sheet.death_successes, sheet.death_failures) == ("alive", 1, 2)
    job.tap("Mara", "job.death_save", character=ASH, faces=[3])
    assert "one death save a job" in job.refused("Mara", "job.invoke_legend", character=ASH)


def test_a_companion_stabilises_and_treats(job):
    drop(job)
    assert "Stabilise or heal" in job.refused("Sam", "job.rest", everyone=True, length="short")
    job.tap("Priya", "job.stabilise", character=COLE, patient=ASH, faces=[10])
    treat = {"character": COLE, "patient": ASH, "wound": "wound"}
    job.tap("Priya", "job.treat_wound", **treat, faces=[2])
    assert "Exhaustion 1" in job.reads("Mara")
    job.tap("Priya", "job.treat_wound", **treat, faces=[10])
    assert "Exhaustion 1" not in job.reads("Mara")
    job.tap("Mara", "job.heal_wound", character=ASH, wound="wound", by_magic=True)
    assert (job.sheet(ASH).wounds, job.sheet(ASH).hp, job.sheet(ASH).stable) == ({}, 0, True)


def test_medical_aid_and_cures_wait_for_a_long_rest(job):
    job.tap("Sam", "job.inflict", character=ASH, what="injury", faces=[1])
    job.tap("Sam", "job.lift", character=ASH, what="injury", key="injury", reroll=True, faces=[6])
    job.tap("Sam", "job.inflict", character=ASH, what="affliction", faces=[1])
    aid = {"character": COLE, "patient": ASH, "injury": "injury", "faces": [15]}
    cure = {"character": ASH, "affliction": "Fearful", "faces": [10]}
    assert "long rest" in job.refused("Priya", "job.treat_injury", **aid)
    assert "long rest" in job.refused("Mara", "job.attempt_cure", **cure)
    job.tap("Sam", "job.rest", everyone=True, length="long")
    job.tap("Priya", "job.treat_injury", **aid)
    job.tap("Mara", "job.attempt_cure", **cure)
    assert (job.sheet(ASH).injuries["injury"].treated, job.sheet(ASH).afflictions) == (True, {})


def test_a_rest_lists_its_effects_first_and_then_does_them(job):
    job.tap("Tom", "job.set_burnout", character=BRIN, die="d6")
    job.tap("Tom", "job.add_counter", character=BRIN, name="Ki", most=2, recharge="short")
    job.tap("Tom", "job.set_counter", character=BRIN, counter="ki", left=0)
    assert "used up" in job.refused("Tom", "job.set_counter", character=BRIN, counter="ki", left=-1)
    effects = "burnout die up to d8 and Ki recharged."
    assert f"4 hours: {effects}" in job.reads("Sam")
    job.tap("Sam", "job.rest", everyone=True, length="short")
    assert f"Brin (4 hours): {effects}" in job.last.notes
    job.tap("Tom", "job.stargaze", character=BRIN)
    assert job.sheet(BRIN).burnout == "d12"


def test_hit_dice_are_spent_in_a_rest_one_at_a_time(job):
    job.tap("Sam", "job.damage", characters=[ASH], amount=8)
    spend = {"character": ASH, "die": "d10", "faces": [4]}
    assert "during a rest" in job.refused("Mara", "job.spend_hit_die", **spend)
    job.tap("Sam", "job.rest", characters=[ASH], length="short")
    job.tap("Mara", "job.spend_hit_die", **spend)
    assert job.sheet(ASH).hp == 6
    assert "bandage" in job.told
    assert "no such hit die" in job.refused("Mara", "job.spend_hit_die", **spend)


def test_one_players_mistake_is_undone_while_the_others_play_on(job):
    mistake = job.tap("Mara", "job.damage", characters=[ASH], amount=4)
    job.act("Tom", BRIN, "spell:another", slot="1", faces=[9])
    job.tap("Sam", "job.stress", everyone=True, tier="minor")
    job.tap("Mara", "job.discard", character=ASH, item="torch", count=1)
    job.undo("Mara", mistake)
    assert (job.sheet(ASH).hp, job.sheet(ASH).stress, job.sheet(BRIN).slots_used) == (
        10,
        1,
        {"1": 1},
    )


def test_a_rest_asks_a_player_for_a_tap_only_while_it_leaves_something_to_do(job):
    job.tap("Sam", "job.damage", characters=[ASH], amount=2)
    job.tap("Sam", "job.rest", everyone=True, length="short")
    assert ["Done resting" in job.reads(name) for name in ("Mara", "Tom")] == [True, False]
    job.tap("Mara", "job.spend_hit_die", character=ASH, die="d10", faces=[5])
    assert "Done resting" not in job.reads("Mara")
