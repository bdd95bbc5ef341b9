import re

from guild import demo
from guild.headquarters.rules.plan import UPGRADES
from tests.support.sitting import SCREEN


def test_all_37_upgrades_can_be_built_and_each_is_drawn_differently(hall):
    hall.fund(points=370)
    for key in UPGRADES:
        hall.quietly(demo.build, key)
    assert (hall.campaign.points, hall.campaign.house.reputation) == (0, 370)
    page = hall.page(SCREEN, "headquarters/")
    rooms = re.findall(r'class="halo" cx="52"[^>]+>(.+?)<path class="oak" fill-rule', page, re.S)
    assert len(set(rooms)) == 39


def test_tiers_are_built_in_order(hall):
    assert "Sparring Hall" in hall.refused("Tom", "hq.propose", upgrade="training-2")
    assert "Sparring Hall" in hall.refused("Tom", "hq.propose", upgrade="mentors-1")
    assert "no such upgrade" in hall.refused("Tom", "hq.propose", upgrade="moat-1")


def test_an_objection_holds_up_even_a_majority(hall):
    hall.fund(points=1)
    assert "Propose it first" in hall.refused("Tom", "hq.build", upgrade="taproom-1")
    motion = hall.agree_on("taproom-1")
    hall.tap("Sam", "hq.side", motion=motion, agrees=True)
    hall.tap("Mara", "hq.side", motion=motion, agrees=False)
    assert "Mara : Object" in hall.reads(SCREEN, "headquarters/")
    assert "Mara would rather not" in hall.refused("Tom", "hq.build", upgrade="taproom-1")
    hall.tap("Mara", "hq.side", motion=motion, agrees=None)
    hall.tap("Tom", "hq.build", upgrade="taproom-1")
    assert (hall.campaign.house.built, hall.campaign.motions) == ({"taproom-1"}, ())


def test_building_takes_most_of_the_members_who_are_still_at_the_table(hall):
    hall.fund(points=1)
    motion = hall.tap("Tom", "hq.propose", upgrade="taproom-1")
    assert "2 more must agree" in hall.refused("Sam", "hq.build", upgrade="taproom-1")
    hall.tap("Mara", "hq.side", motion=motion, agrees=True)
    assert "1 more must agree" in hall.reads(SCREEN)
    hall.tap("Sam", "table.remove_seat", seat=hall.seat("Mara"))
    assert "1 more must agree" in hall.refused("Tom", "hq.build", upgrade="taproom-1")
    hall.tap("Sam", "hq.side", acting_for="Priya", motion=motion, agrees=True)
    hall.tap("Tom", "hq.build", upgrade="taproom-1")
    assert hall.campaign.house.built == {"taproom-1"}


def test_the_chair_alone_overrules_the_vote_and_everyone_is_told(hall):
    motion = hall.tap("Tom", "hq.propose", upgrade="taproom-1")
    hall.tap("Mara", "hq.side", motion=motion, agrees=False)
    overruling = {"upgrade": "taproom-1", "overrule": True}
    assert "the Guild has 0" in hall.refused("Sam", "hq.build", **overruling)
    hall.fund(points=1)
    assert ["Overrule, and build" in hall.reads(name) for name in ("Sam", "Tom")] == [True, False]
    assert "would rather not" in hall.refused("Tom", "hq.build", **overruling)
    hall.tap("Sam", "hq.build", **overruling)
    assert "Sam overruled the vote: 1 of 4 had agreed, and Mara objected." in hall.reads(SCREEN)


def test_only_its_proposer_or_the_chair_drops_a_proposal(hall):
    motion = hall.tap("Tom", "hq.propose", upgrade="taproom-1")
    assert "Tom raised that" in hall.refused("Mara", "hq.withdraw", motion=motion)
    hall.tap("Sam", "hq.withdraw", motion=motion)
    assert "already been settled" in hall.refused("Mara", "hq.side", motion=motion, agrees=True)


def test_of_two_people_spending_the_last_points_one_succeeds(hall):
    hall.fund(points=1)
    hall.agree_on("taproom-1")
    hall.agree_on("stores-1")
    hall.tap("Tom", "hq.build", upgrade="taproom-1")
    assert "the Guild has 0" in hall.refused("Mara", "hq.build", upgrade="stores-1")
    assert "already built" in hall.refused("Mara", "hq.build", upgrade="taproom-1")


def test_a_training_room_stays_while_a_level_or_a_higher_tier_needs_it(hall):
    hall.fund(tokens=41, points=16)
    room, gauntlet = hall.build("training-1"), hall.build("training-2")
    for level in range(2, 6):
        hall.buy("level", level=level)
    fifth = hall.posting
    assert "The Gauntlet" in hall.refused("Tom", "hq.reverse", posting=room)
    hall.tap("Tom", "hq.reverse", posting=gauntlet)
    assert "Brom trains to level 5" in hall.refused("Tom", "hq.reverse", posting=room)
    hall.tap("Mara", "hq.reverse", posting=fifth)
    hall.tap("Tom", "hq.reverse", posting=room)
    assert (hall.campaign.points, hall.campaign.house.built, hall.sheet.level) == (16, set(), 4)


def test_barracks_stay_while_a_rookie_sleeps_in_them(hall):
    hall.fund(points=3)
    bunks = hall.build("barracks-1")
    hall.tap("Sam", "guild.deal")
    assert "draft" in hall.refused("Tom", "hq.reverse", posting=bunks)
    hall.quietly(demo.draft)
    assert {len(roster) for roster in hall.campaign.rosters.values()} == {3}
    assert "needs the extra place" in hall.refused("Tom", "hq.reverse", posting=bunks)


def test_an_upgrade_stays_once_a_party_has_set_out(hall):
    hall.fund(points=3)
    scales = hall.build("vault-1")
    hall.brief()
    hall.depart()
    assert "set out" in hall.refused("Sam", "hq.reverse", posting=scales)
    assert "out on a job" in hall.refused("Tom", "hq.propose", upgrade="taproom-1")
    hall.finish()
    assert "before the last job" in hall.refused("Sam", "hq.reverse", posting=scales)


def test_at_the_level_cap_the_next_training_room_is_priced_beside_other_upgrades(hall):
    assert "To train higher" not in hall.reads("Tom", "headquarters/")
    hall.fund(21)
    for level in (2, 3, 4):
        hall.buy("level", level=level)
    assert "To train higher: Sparring Hall is 5 UP" in hall.reads("Tom", "headquarters/")


def dispute(hall, *names):
    involved = [hall.seat(name) for name in names]
    return hall.tap("Tom", "hq.dispute", question="Is the goose Brom’s?", involved=involved)


def test_the_latest_gm_settles_a_dispute_that_does_not_concern_them(hall):
    hall.brief()
    motion = dispute(hall, "Mara", "Tom")
    assert "for Sam to decide" in hall.refused("Priya", "hq.side", motion=motion, agrees=True)
    hall.tap("Sam", "hq.side", motion=motion, agrees=False)
    assert (hall.last.verdict, hall.campaign.motions) == ("No.", ())


def test_the_uninvolved_vote_on_a_dispute_that_concerns_the_gm(hall, loaded_dice):
    hall.brief()
    motion = dispute(hall, "Sam", "Tom")
    assert "Mara and Priya" in hall.refused("Sam", "hq.side", motion=motion, agrees=True)
    assert "Tom raised that" in hall.refused("Sam", "hq.withdraw", motion=motion)
    hall.tap("Mara", "hq.side", motion=motion, agrees=True)
    loaded_dice.append(4)
    hall.tap("Priya", "hq.side", motion=motion, agrees=False)
    assert (hall.last.verdict, "die broke the tie" in hall.last.notes[0]) == ("Yes.", True)


def test_if_all_are_involved_all_vote_and_nobody_has_to_be_waited_for(hall):
    motion = dispute(hall, "Sam", "Mara", "Tom", "Priya")
    hall.tap("Tom", "hq.side", motion=motion, agrees=True)
    hall.tap("Mara", "hq.count", motion=motion)
    assert (hall.last.verdict, hall.last.notes) == ("Yes.", ("The vote was 1 for and 0 against.",))


def test_a_whisper_does_not_take_the_result_off_the_shared_screen(hall):
    hall.fund(points=1)
    hall.build("taproom-1")
    shown = hall.reads(SCREEN).count("Built.")
    hall.tap("Tom", "tools.send", text="/w Mara What a waste")
    assert hall.reads(SCREEN).count("Built.") == shown > 1
