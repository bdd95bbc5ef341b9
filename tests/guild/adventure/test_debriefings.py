import pytest

from games.engine.refusal import NeedsConfirmation
from guild import demo as steps
from guild.models import Posting
from tests.guild.cast import Guild
from tests.support.sitting import SCREEN


def test_the_demo_is_ready_to_pay_with_history_behind_it(db):
    table = Guild.of(steps.make())
    assert "Pay out" in table.reads(steps.gm(table))
    steps.pay(table)
    assert (table.campaign.adventures, table.campaign.house.reputation) == (4, 9)


def test_pay_out_commits_what_every_screen_previewed(guild):
    slacker, *others = guild.debrief(rating=3)
    guild.as_gm("add_loot", gold=350)
    steps.fail(guild, slacker)
    for name in ("Sam", "Tom", SCREEN):
        assert f"{slacker.name}’s forfeit 1 Total 8 RT" in guild.reads(name)
    steps.pay(guild)
    assert guild.tokens(slacker, *others) == [2 + 6, 2 + 8, 2 + 7]
    assert guild.campaign.points == 3
    assert f"{slacker.name}’s forfeit 1 Total 8 RT" in guild.reads("Tom", "payslips/")


def test_two_tabs_that_press_pay_out_pay_once(guild):
    guild.debrief()
    shown = guild.preview.fingerprint
    assert guild.as_gm("pay_out", preview=shown) == guild.as_gm("pay_out", preview=shown)
    assert Posting.objects.filter(kind="payout").count() == 1


def test_a_stale_preview_is_refused_and_so_is_one_from_before_a_reopening(guild):
    party = guild.debrief()
    stale = guild.preview.fingerprint
    steps.fail(guild, party[0])
    assert "sums changed" in guild.as_gm_refused("pay_out", preview=stale)
    paid = guild.preview.fingerprint
    steps.pay(guild)
    guild.as_gm("reopen")
    assert "sums changed" in guild.as_gm_refused("pay_out", preview=paid)


@pytest.mark.parametrize("answer", [{"succeeded": False}, {"client_pays": False}])
def test_wages_are_paid_but_no_points_without_both_success_and_a_paying_client(guild, answer):
    party = guild.debrief()
    guild.as_gm("outcome", **answer)
    steps.pay(guild)
    assert (guild.tokens(*party), guild.campaign.points) == ([5, 5, 5], 0)


def test_an_amended_rating_changes_the_points_and_says_so(guild):
    guild.debrief()
    guild.as_gm("amend", rating=4)
    assert "challenge rating from 1 to 4" in guild.last.text
    assert guild.preview.payout.points == 4


def test_only_the_gm_judges_and_changing_a_verdict_upholds_its_objections(guild):
    guild.debrief()
    responsibility = next(iter(guild.campaign.adventure.responsibilities))
    assert "Only the GM" in guild.refused(
        "Tom", "guild.judge", adventure=1, responsibility=responsibility, done=False
    )
    guild.tap("Tom", "guild.object", adventure=1, about=responsibility, why="She slept.")
    assert "She slept." in guild.reads(SCREEN)
    dropping = {"adventure": 1, "seat": guild.seat("Tom"), "about": responsibility}
    assert "Only the GM" in guild.refused("Mara", "guild.drop_objection", **dropping)
    guild.as_gm("judge", responsibility=responsibility, done=False)
    assert guild.campaign.adventure.report.objections == []


def test_an_heir_gets_the_pay_the_savings_that_were_not_lost_and_the_gear(guild):
    victim = guild.debrief(dead=(0,))[0]
    responsibility = guild.campaign.adventure.outing(victim.number).responsibilities[0].number
    assert "always done their duty" in guild.as_gm_refused(
        "judge", responsibility=responsibility, done=False
    )
    assert "only 1 RT" in guild.as_gm_refused("remains", character=victim.number, lost=2)
    guild.as_gm("remains", character=victim.number, lost=1)
    (before,) = guild.roster("Mara")
    steps.pay(guild)
    (heir,) = guild.roster("Mara")
    counts = [sum(i.count for i in each.sheet.items.values()) for each in (victim, before, heir)]
    assert (guild.tokens(victim, heir), counts[2]) == ([0, 4], counts[0] + counts[1])


def test_after_a_total_party_kill_heirs_are_paid_and_the_guild_keeps_the_loot_bonus(guild):
    guild.debrief(dead=(0, 1, 2))
    guild.as_gm("add_loot", gold=200)
    assert "2 RT kept" in guild.reads(SCREEN)
    steps.pay(guild)
    assert [guild.tokens(*guild.roster(n)) for n in ("Sam", "Mara")] == [[0, 0], [5]]
    assert guild.campaign.points == 0


def test_somebody_raised_before_the_payout_is_paid_as_living(guild):
    raised = guild.debrief(dead=(0,))[0]
    guild.tap("Sam", "guild.revive", character=raised.number)
    steps.pay(guild)
    assert (guild.tokens(*guild.roster("Mara")), guild.campaign.vacancies) == ([5, 0], ())


def test_a_long_job_is_offered_a_wage_for_each_evening(guild):
    steps.brief(guild)
    steps.depart(guild)
    for evening in (2, 3):
        guild.tap("Sam", "job.end_evening")
        guild.tap("Sam", "job.begin_evening", evening=evening)
    steps.come_home(guild)
    assert "A wage for each evening" in guild.reads("Sam")
    guild.as_gm("outcome", wage_each_evening=True)
    assert guild.preview.wage == 9


def test_the_stipend_is_one_wage_for_a_character_of_the_gms_choice(guild):
    guild.tap("Tom", "guild.stipend", paid=True)
    guild.debrief()
    guild.as_gm("stipend_for", character=guild.roster("Sam")[1].number)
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


def test_loot_pays_at_the_gms_appraisal_and_only_if_it_is_handed_in(guild):
    guild.debrief(rating=5)
    loot = f"added-{guild.as_gm('add_loot', name='A crown', gold=100)}"
    guild.as_gm("appraise", loot=loot, gold=700)
    assert [line.amount for line in guild.preview.payout.lines if line.kind == "loot"] == [3, 2, 2]
    guild.as_gm("appraise", loot=loot, handed_in=False)
    assert guild.preview.loot == 0


def test_what_was_recorded_outlasts_a_trip_back_to_the_field(guild):
    steps.brief(guild.offstage, rating=5)
    steps.depart(guild.offstage)
    finder, victim, _ = steps.party(guild)
    steps.find(guild.offstage, finder, "A crown", 100)
    steps.kill(guild.offstage, victim)
    steps.come_home(guild)
    guild.as_gm("appraise", loot="found-0", gold=700)
    guild.as_gm("add_loot", name="A goose", gold=50)
    guild.as_gm("outcome", client_pays=False)
    guild.as_gm("remains", character=victim.number, lost=1, gear_recovered=False)
    guild.tap("Tom", "guild.object", adventure=1, why="It was my goose.")
    before = guild.campaign.adventure.report, guild.preview.payout
    guild.as_gm("resume")
    steps.come_home(guild)
    assert (guild.campaign.adventure.report, guild.preview.payout) == before

    guild.as_gm("resume")
    steps.find(guild.offstage, finder, "A sceptre", 5)
    guild.tap("Sam", "job.set_fate", character=victim.number, fate="alive")
    steps.come_home(guild)
    report = guild.campaign.adventure.report
    assert (report.gold, report.client_pays, report.remains) == (755, False, {})


def test_a_party_wiped_out_after_going_back_has_failed_and_hands_nothing_in(guild):
    steps.brief(guild.offstage)
    steps.depart(guild.offstage)
    steps.find(guild.offstage, steps.party(guild)[0], "A crown", 100)
    steps.come_home(guild)
    guild.as_gm("resume")
    for each in steps.party(guild):
        steps.kill(guild.offstage, each)
    steps.come_home(guild)
    assert (guild.campaign.adventure.report.succeeded, guild.campaign.adventure.report.gold) == (
        False,
        0,
    )


def test_going_back_to_the_field_asks_before_it_undoes_a_revival(guild):
    raised = guild.debrief(dead=(0,))[0]
    guild.tap("Sam", "guild.revive", character=raised.number)
    with pytest.raises(NeedsConfirmation, match="out of play again") as asked:
        guild.as_gm("resume")
    guild.as_gm("resume", **asked.value.arguments)
    assert raised.name in guild.last.notes[0]


def test_turning_back_to_the_briefing_asks_before_it_drops_a_debriefing(guild):
    steps.fail(guild, guild.debrief()[0])
    guild.tap(
        "Tom",
        "guild.object",
        adventure=1,
        about=next(iter(guild.campaign.adventure.responsibilities)),
    )
    guild.as_gm("resume")
    with pytest.raises(NeedsConfirmation) as asked:
        guild.as_gm("turn_back")
    guild.as_gm("turn_back", **asked.value.arguments)
    adventure = guild.campaign.adventure
    assert all(responsibility.done for responsibility in adventure.responsibilities.values())
    assert adventure.report.objections == []


def test_no_player_can_change_the_terms_of_a_job_under_way(guild):
    guild.tap("Tom", "guild.stipend", paid=True)
    steps.past_job(guild.offstage, "The first", 4, ("A bell", 10))
    steps.pay(guild)
    steps.build(guild.offstage, "vault-1")
    vault = Posting.objects.get(kind="upgrade").number
    guild.debrief()
    guild.as_gm("add_loot", gold=100)
    before = guild.preview
    assert "only the GM" in guild.refused("Tom", "guild.stipend", paid=False)
    assert "only the GM" in guild.reads("Tom", "charter/")
    guild.refused("Tom", "guild.resize", size=3)
    guild.refused("Tom", "hq.reverse", posting=vault)
    guild.refused("Tom", "hq.restore", rules="facilities")
    assert guild.preview == before
    guild.tap(steps.gm(guild), "guild.stipend", paid=False)
    assert guild.preview.stipend_for is None


def test_an_objection_that_the_payout_overtakes_still_reaches_the_gm(guild):
    guild.debrief()
    steps.pay(guild)
    guild.tap("Tom", "guild.object", adventure=1, why="She slept.")
    assert "She slept." in guild.last.text
    assert guild.last.concerns == {guild.seat("Sam")}


def test_a_verdict_and_a_payout_reach_the_phones_of_those_they_concern(guild):
    steps.fail(guild, guild.debrief()[0])
    assert guild.last.concerns == {guild.seat("Mara")}
    steps.pay(guild)
    assert guild.last.concerns == {guild.seat(name) for name in ("Mara", "Tom", "Priya")}


def test_last_words_cut_short_by_the_return_are_finished_at_the_debriefing(guild):
    steps.brief(guild.offstage)
    steps.depart(guild.offstage)
    fallen = steps.party(guild)[0]
    player = steps.player(guild, fallen.seat)
    steps.kill(guild, fallen, "It was only")
    steps.come_home(guild)
    assert 'value="It was only"' in guild.page(player)
    guild.tap(player, "guild.last_words", character=fallen.number, words="It was only a rat.")
    guild.as_gm("resume")
    steps.come_home(guild)
    assert guild.campaign.characters[fallen.number].last_words == "It was only a rat."


def test_a_latecomers_unfinished_draft_does_not_cover_the_payout(guild):
    steps.brief(guild.offstage)
    steps.depart(guild.offstage)
    lou = guild.join("Lou")
    guild.tap("Lou", "guild.deal")
    guild.pick()
    steps.come_home(guild)
    assert lou in guild.last.concerns
    assert "Lou can finish drafting after the payout." in guild.last.notes
    steps.pay(guild)
    assert "The Guild earns" in guild.reads(SCREEN).partition("Scan to join")[0]
    assert "1 place to fill" in guild.reads("Lou")


def test_a_revival_refused_at_a_correction_names_steps_that_work(guild):
    fallen = guild.debrief(dead=[0])[0]
    steps.pay(guild)
    guild.tap("Sam", "guild.deal")
    guild.as_gm("reopen")
    assert "Pay out, then finish" in guild.refused("Sam", "guild.revive", character=fallen.number)
    steps.pay(guild)
    _, turn = guild.turn
    guild.tap("Sam", "guild.skip", **turn)
    guild.as_gm("reopen")
    guild.tap("Sam", "guild.revive", character=fallen.number)
