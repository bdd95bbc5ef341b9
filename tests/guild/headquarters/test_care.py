import html
import re

from guild import demo
from guild.campaign.actions.context import columns
from guild.fifth_edition.model import Injury, Wound
from guild.models import Character

THREE = {"Panic": "weak-dex", "Mania": "weak-attacks", "Acute": "keen-int"}


def a_job(hall, victim=None):
    hall.brief()
    hall.depart()
    if victim:
        hall.quietly(demo.kill, hall.campaign.characters[victim], "It’s only ankle deep.")
    hall.finish()


def test_unwinding_is_free_once_a_downtime_and_doubled_for_sitting_out(hall):
    a_job(hall)
    assert "no stress" in hall.cannot_buy("unwind")
    for character in (hall.brom, hall.mate):
        hall.change(character, stress=19)
        hall.tap("Mara", "hq.unwind", character=character, how="Fishing")
    assert (hall.sheet.stress, hall.campaign.characters[hall.mate].sheet.stress) == (15, 11)
    hall.brief()
    assert "after the next job" in hall.cannot_buy("unwind")
    hall.depart()
    hall.finish()
    # Mara ran that one, so Brom sat it out.
    assert (hall.buy("unwind"), hall.sheet.stress) == (0, 7)


def test_the_taproom_costs_a_fee_once_and_its_best_tier_applies(hall):
    hall.fund(5)
    hall.change(stress=30)
    assert "Needs A Keg" in hall.cannot_buy("taproom")
    hall.install("taproom-2")
    assert (hall.buy("taproom"), hall.sheet.stress) == (1, 18)
    assert "after the next job" in hall.cannot_buy("taproom")


def test_a_wound_gets_one_free_roll_and_then_needs_the_infirmary(hall):
    hall.fund(5)
    hall.change(wounds={"wound": Wound(place="arm", roll_due=True)})
    assert hall.buy("rest_wound", wound="wound", faces=[2, 2]) == 0
    assert "only the GM" in hall.refused("Mara", "hq.reverse", posting=hall.posting)
    assert "had its roll" in hall.cannot_buy("rest_wound", wound="wound")
    assert "Needs A Clean Table" in hall.cannot_buy("heal_wound", wound="wound")
    hall.install("infirmary-1")
    assert (hall.buy("heal_wound", wound="wound"), hall.sheet.wounds) == (1, {})


def test_surgery_treats_an_injury_and_gives_advantage_for_extra_fees(hall):
    hall.fund(9)
    hall.change(injuries={"injury": Injury(name="Lost eye")}, afflictions={"Panic": "weak-dex"})
    assert "Needs Surgery" in hall.cannot_buy("attempt_cure", affliction="Panic", advantage=True)
    hall.install("infirmary-2")
    assert hall.buy("treat_injury", injury="injury") == 2
    assert hall.buy("attempt_cure", affliction="Panic", advantage=True, faces=[3, 10]) == 2
    assert (hall.sheet.injuries["injury"].treated, hall.sheet.afflictions) == (True, {})


def test_there_is_one_attempt_a_week_and_one_stay_in_the_quiet_ward(hall):
    hall.fund(20)
    hall.install("infirmary-3")
    hall.change(afflictions=dict(THREE))
    assert hall.buy("attempt_cure", affliction="Panic", faces=[9]) == 1
    assert "this week’s attempt" in hall.cannot_buy("attempt_cure", affliction="Mania")
    assert hall.buy("quiet_ward", affliction="Panic") == 3
    assert "after the next job" in hall.cannot_buy("quiet_ward", affliction="Mania")


def test_a_breakdown_at_headquarters_opens_a_place_and_a_roster_mate_pays_for_care(hall):
    hall.fund(5)
    hall.change(afflictions=dict(THREE))
    hall.buy("attempt_cure", affliction="Panic", faces=[1, 1])
    assert (hall.campaign.vacancies, hall.campaign.tokens(hall.mate)) == ((hall.brom,), 4)
    assert "Brom, after a breakdown" in hall.reads("Mara", "spend/?tab=care")
    nurse = {"character": hall.mate, "patient": hall.brom}
    hall.tap("Mara", "hq.nurse", **nurse, affliction="Panic", faces=[20, 10])
    assert list(hall.sheet.afflictions) == ["Mania", "Acute", "Fearful"]
    assert "this month’s care" in hall.refused("Mara", "hq.nurse", **nurse, affliction="Mania")


def test_the_dead_are_listed_and_survivors_words_need_the_wall(hall):
    a_job(hall, hall.toms)
    hall.change(stress=10)
    assert "It’s only ankle deep." in hall.reads("Priya", "headquarters/?tab=memorial")
    assert "Needs Wall of Names" in hall.cannot_buy("words")
    hall.install("memorial-1")
    assert "survivors" in hall.refused("Mara", "hq.words", character=hall.mate)
    assert (hall.buy("words", words="Owed me a boot."), hall.sheet.stress) == (0, 6)
    assert "Owed me a boot. — Brom" in hall.reads("Priya", "headquarters/?tab=memorial")


def test_the_memorial_lists_each_of_the_dead_once_latest_first(hall):
    fallen = (
        hall.sheet.model_copy(update={"name": f"Late {n}", "fate": "dead"}) for n in range(30)
    )
    Character.objects.bulk_create(
        Character(guild_id=hall.campaign.id, number=100 + n, seat=1, left=n // 5, **columns(sheet))
        for n, sheet in enumerate(fallen)
    )
    seen, query = [], "?tab=memorial"
    while query:
        page = hall.page("Tom", "headquarters/" + query)
        seen += map(int, re.findall(r">Late (\d+)<", page))
        query = html.unescape("".join(re.findall(r'href="([^"]+)">Older<', page)))
    assert seen == list(range(29, -1, -1))
