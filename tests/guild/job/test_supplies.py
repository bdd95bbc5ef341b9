from tests.guild.job.party import ASH, BRIN, COLE


def arrows(job):
    return [item.supply.die for item in job.sheet(ASH).items.values() if item.base == "arrows"]


def test_a_ranged_attack_rolls_to_hit_damage_and_ammunition_in_one_tap(job):
    job.act("Mara", ASH, "weapon:longbow", faces=[13, 5, 2])
    assert job.last.verdict == "17 to hit, 7 damage."
    assert job.last.notes[-1] == "Arrows: 2 on the d12, down to d10."


def test_a_critical_hit_doubles_the_damage_dice(job):
    job.act("Mara", ASH, "weapon:longsword/two-handed", faces=[20, 10, 9])
    assert job.last.verdict == "Critical hit, 19 damage."


def test_the_last_shot_flies_and_then_firing_is_refused_unless_the_gm_overrules_once(job):
    shoot = {"by": [str(ASH)], "option": "weapon:longbow", "faces": [10, 4]}
    job.tap("Mara", "job.set_supply", character=ASH, item="arrows", die="last-shot")
    job.tap("Mara", "job.act", **shoot)
    assert arrows(job) == ["empty"]
    assert "carrying no arrows" in job.refused("Mara", "job.act", **shoot)
    assert "Only the GM" in job.refused("Mara", "job.overrule", character=ASH, on=True)
    job.tap("Sam", "job.overrule", character=ASH, on=True)
    job.tap("Mara", "job.act", **shoot)
    assert job.last.notes[-1] == "The GM overruled this: Ash is carrying no arrows."
    assert "carrying no arrows" in job.refused("Mara", "job.act", **shoot)


def test_with_several_stacks_the_smallest_die_is_rolled(job):
    job.tap("Mara", "job.find", character=ASH, name="arrows")
    job.tap("Mara", "job.set_supply", character=ASH, item="arrows-2", die="d4")
    job.act("Mara", ASH, "weapon:longbow", faces=[1, 1])
    assert sorted(arrows(job)) == ["d12", "last-shot"]


def test_special_ammunition_is_counted_singly(job):
    job.tap("Mara", "job.find", character=ASH, name="Arrows", count=3, bonus=1)
    job.act("Mara", ASH, "weapon:longbow", shot="arrows-2", faces=[10, 4])
    assert (job.last.verdict, job.sheet(ASH).items["arrows-2"].count) == ("15 to hit, 7 damage.", 2)


def test_the_dose_that_empties_a_flask_still_works(job):
    job.tap("Sam", "job.damage", characters=[BRIN], amount=10)
    job.tap("Mara", "job.use", character=ASH, item="flask", on=BRIN, faces=[2, 3, 3])
    assert (job.last.verdict, job.sheet(BRIN).hp) == ("Empty.", 12)
    assert "flask is empty" in job.refused("Mara", "job.use", character=ASH, item="flask")
    assert job.sheet(ASH).items["flask"].supply.full == "d4"


def test_the_draining_spell_works_and_costs_a_d4_for_each_level(job):
    job.tap("Tom", "job.wear_charm", character=BRIN, worn=False)
    job.tap("Tom", "job.set_burnout", character=BRIN, die="d4")
    job.act("Tom", BRIN, "spell:another", slot="2", faces=[2, 4, 3])
    sheet = job.sheet(BRIN)
    assert (sheet.burnout, sheet.hp, sheet.slots_used) == ("empty", 14 - 7, {"2": 1})
    for slot in ("1", "ritual"):
        assert "drained" in job.cannot("Tom", BRIN, "spell:another", slot=slot)
    assert "drained" in job.cannot("Tom", BRIN, "spell:fire-bolt")
    job.tap("Sam", "job.find", character=BRIN, name="Wand of Magic Missiles")
    wand = next(key for key, item in job.sheet(BRIN).items.items() if item.magic)
    job.act("Tom", BRIN, f"item:{wand}", ASH)
    assert job.sheet(ASH).hp < 10
    assert "or the GM raises" in job.refused("Tom", "job.set_burnout", character=BRIN, die="d12")


def test_safe_casting_rolls_nothing_and_slots_run_out(job):
    job.act("Priya", COLE, "spell:another", slot="ritual")
    assert not job.last.faces
    for _ in range(2):
        job.act("Priya", COLE, "spell:another", slot="1", faces=[12])
    assert "no level 1 slot left" in job.cannot("Priya", COLE, "spell:another", slot="1")


def test_the_warding_charm_rerolls_one_burnout_die(job):
    job.act("Tom", BRIN, "spell:another", slot="1", faces=[1, 9])
    assert job.sheet(BRIN).burnout == "d12"
    job.act("Tom", BRIN, "spell:another", slot="1", faces=[1])
    assert job.sheet(BRIN).burnout == "d10"


def test_a_potion_that_is_found_heals_whoever_is_awake_to_drink_it(job):
    potion = {"by": [str(ASH)], "option": "item:healing-potion", "targets": [str(ASH)]}
    job.tap("Mara", "job.find", character=ASH, name="Healing potion", count=2)
    job.tap("Sam", "job.damage", characters=[ASH], amount=9)
    job.tap("Mara", "job.act", **potion, faces=[1, 3])
    assert "Ash regains 6 hit points." in job.told
    job.tap("Sam", "job.set_fate", character=ASH, fate="dead")
    assert "is dead" in job.refused("Mara", "job.act", **potion)


def test_using_one_arrow_never_throws_the_quiver_away(job):
    assert "usage die" in job.refused(
        "Mara", "job.discard", character=ASH, item="arrows", used=True
    )
