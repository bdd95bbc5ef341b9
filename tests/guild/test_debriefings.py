import pytest

from config.demos import guild as steps
from guild.models import Posting
from tests.guild.cast import Guild, check_books, founded
from tests.support.sitting import SCREEN


def test_the_demo_is_ready_to_pay_with_history_behind_it(db):
    table = Guild.of(steps.make())
    assert "Pay out" in table.reads(steps.gm(table))
    steps.pay(table)
    assert (table.facts.adventures, table.facts.house.reputation) == (4, 9)


def test_pay_out_commits_what_every_screen_previewed(guild):
    slacker, *others = guild.debrief(rating=3)
    guild.run("add_loot", gold=350)
    steps.fail(guild, slacker)
    for name in ("Sam", "Tom", SCREEN):
        assert f"{slacker.name}’s forfeit 1 Total 8 RT" in guild.reads(name)
    steps.pay(guild)
    assert guild.tokens(slacker, *others) == [2 + 6, 2 + 8, 2 + 7]
    assert guild.facts.points == 3
    assert f"{slacker.name}’s forfeit 1 Total 8 RT" in guild.reads("Tom", "payslips/")


def test_two_tabs_that_press_pay_out_pay_once(guild):
    guild.debrief()
    shown = guild.preview.fingerprint
    assert guild.run("pay_out", preview=shown) == guild.run("pay_out", preview=shown)
    assert Posting.objects.filter(kind="payout").count() == 1


def test_a_stale_preview_is_refused_and_so_is_one_from_before_a_reopening(guild):
    party = guild.debrief()
    stale = guild.preview.fingerprint
    steps.fail(guild, party[0])
    assert "sums changed" in guild.run_refused("pay_out", preview=stale)
    paid = guild.preview.fingerprint
    steps.pay(guild)
    guild.run("reopen")
    assert "sums changed" in guild.run_refused("pay_out", preview=paid)


@pytest.mark.parametrize("answer", [{"succeeded": False}, {"client_pays": False}])
def test_wages_are_paid_but_no_points_without_both_success_and_a_paying_client(guild, answer):
    party = guild.debrief()
    guild.run("outcome", **answer)
    steps.pay(guild)
    assert (guild.tokens(*party), guild.facts.points) == ([5, 5, 5], 0)


def test_an_amended_rating_changes_the_points_and_says_so(guild):
    guild.debrief()
    guild.run("amend", rating=4)
    assert "challenge rating from 1 to 4" in guild.last.text
    assert guild.preview.payout.points == 4


def test_only_the_gm_judges_and_changing_a_verdict_upholds_its_objections(guild):
    guild.debrief()
    duty = next(iter(guild.facts.adventure.duties))
    assert "Only the GM" in guild.refused("Tom", "guild.judge", adventure=1, duty=duty, done=False)
    guild.tap("Tom", "guild.object", adventure=1, about=duty, why="She slept.")
    assert "She slept." in guild.reads(SCREEN)
    dropping = {"adventure": 1, "seat": guild.seat("Tom"), "about": duty}
    assert "Only the GM" in guild.refused("Mara", "guild.drop_objection", **dropping)
    guild.run("judge", duty=duty, done=False)
    assert guild.facts.adventure.report.objections == []


def test_an_heir_gets_the_pay_the_savings_that_were_not_lost_and_the_gear(guild):
    victim = guild.debrief(dead=(0,))[0]
    duty = guild.facts.adventure.outing(victim.number).duties[0].number
    assert "always done their duty" in guild.run_refused("judge", duty=duty, done=False)
    assert "only 1 RT" in guild.run_refused("remains", character=victim.number, lost=2)
    guild.run("remains", character=victim.number, lost=1)
    (before,) = guild.roster("Mara")
    steps.pay(guild)
    (heir,) = guild.roster("Mara")
    counts = [sum(i.count for i in each.sheet.items.values()) for each in (victim, before, heir)]
    assert (guild.tokens(victim, heir), counts[2]) == ([0, 4], counts[0] + counts[1])


def test_after_a_total_party_kill_heirs_are_paid_and_the_guild_keeps_the_loot_bonus(guild):
    guild.debrief(dead=(0, 1, 2))
    guild.run("add_loot", gold=200)
    assert "2 RT kept" in guild.reads(SCREEN)
    steps.pay(guild)
    assert [guild.tokens(*guild.roster(n)) for n in ("Sam", "Mara")] == [[0, 0], [5]]
    assert guild.facts.points == 0


def test_somebody_raised_before_the_payout_is_paid_as_living(guild):
    raised = guild.debrief(dead=(0,))[0]
    guild.tap("Sam", "guild.revive", character=raised.number)
    steps.pay(guild)
    assert (guild.tokens(*guild.roster("Mara")), guild.facts.vacancies) == ([5, 0], ())


def test_a_long_job_is_offered_a_wage_for_each_evening(guild):
    steps.brief(guild)
    steps.depart(guild)
    for evening in (2, 3):
        guild.tap("Sam", "job.end_evening")
        guild.tap("Sam", "job.begin_evening", evening=evening)
    steps.come_home(guild)
    assert "A wage for each evening" in guild.reads("Sam")
    guild.run("outcome", wage_each_evening=True)
    assert guild.preview.wage == 9


def test_the_stipend_is_one_wage_for_a_character_of_the_gms_choice(guild):
    guild.tap("Tom", "guild.stipend", paid=True)
    guild.debrief()
    guild.run("stipend_for", character=guild.roster("Sam")[1].number)
    steps.pay(guild)
    assert guild.tokens(*guild.roster("Sam")) == [0, 3]


def test_downtime_is_a_long_rest_that_heals_no_stress(guild):
    steps.brief(guild)
    steps.depart(guild)
    hurt = steps.party(guild)[0]
    guild.tap("Sam", "job.damage", characters=[hurt.number], amount=2)
    guild.tap("Sam", "job.stress", characters=[hurt.number], amount=4)
    steps.come_home(guild)
    steps.pay(guild)
    sheet = guild.roster("Mara")[0].sheet
    assert (sheet.hp, sheet.stress) == (hurt.sheet.hp, 4)


def test_reopening_reverses_the_payout_and_edits_no_row(guild):
    guild.debrief()
    before = guild.facts.balances
    steps.pay(guild)
    rows = list(Posting.objects.order_by("number").values())
    guild.run("reopen")
    assert (guild.facts.balances, guild.facts.phase) == (before, "debriefing")
    assert list(Posting.objects.order_by("number").values())[:-1] == rows


def test_a_corrected_payout_still_reaches_the_rookie_who_was_drafted_meanwhile(db):
    guild = founded(size=1)
    guild.debrief(dead=(0,))
    steps.downtime(guild)
    assert "held in trust" in guild.run_refused("reopen")
    guild.run("reopen", reversing=[Posting.objects.get(kind="trust").number])
    guild.run("amend", wage=10)
    steps.pay(guild)
    assert guild.tokens(*guild.roster("Mara")) == [12]
    check_books(guild.facts)


def test_a_replacement_inherits_nothing_from_a_corrected_payout(guild):
    guild.debrief(dead=(0,))
    steps.downtime(guild)
    guild.run("reopen")
    steps.pay(guild)
    assert (guild.tokens(*guild.roster("Mara")), guild.facts.vacancies) == ([5, 0], ())


def test_reopening_names_what_was_bought_with_the_payout_and_offers_to_reverse_only_that(guild):
    trainee, giver, saver = guild.debrief()
    steps.pay(guild)
    guild.tap("Priya", "hq.gift", character=saver.number, to=giver.number, amount=1)
    guild.tap("Mara", "hq.level", character=trainee.number, level=2)
    deed = f"{trainee.name} trains to level 2"
    assert deed in guild.run_refused("reopen")
    offer = guild.reads("Sam", "payslips/").split("reversed too:")[1].split("Reverse these")[0]
    assert offer.strip() == deed
    guild.run("reopen", reversing=[Posting.objects.get(kind="level").number])
    assert guild.facts.characters[trainee.number].sheet.level == 1
    assert guild.tokens(trainee, giver, saver) == [1, 2, 0]


def test_reopening_takes_down_an_upgrade_after_whatever_was_bought_in_it(guild):
    buyer = guild.debrief(rating=2)[0]
    steps.pay(guild)
    steps.build(guild, "workshop-1")
    guild.tap("Mara", "hq.flask", character=buyer.number, size="Tiny")
    guild.run("reopen", reversing=list(Posting.objects.values_list("number", flat=True)))
    assert (guild.facts.house.built, guild.facts.house.reputation) == (frozenset(), 0)
    assert "flask" not in guild.facts.characters[buyer.number].sheet.items


def test_loot_pays_at_the_gms_appraisal_and_only_if_it_is_handed_in(guild):
    guild.debrief(rating=5)
    loot = f"added-{guild.run('add_loot', name='A crown', gold=100)}"
    guild.run("appraise", loot=loot, gold=700)
    assert [line.amount for line in guild.preview.payout.lines if line.kind == "loot"] == [3, 2, 2]
    guild.run("appraise", loot=loot, handed_in=False)
    assert guild.preview.loot == 0
