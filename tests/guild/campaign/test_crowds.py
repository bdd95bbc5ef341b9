"""Long lists are cut short on the main page, and all that they hold stays within reach."""

import re

from django.conf import settings

from games.engine.regions import Leaf
from games.table.screens.render import html
from guild.fifth_edition.srd import CLASSES
from guild.headquarters.screens.motions import MOST_ON_SHOW
from guild.roster.screens import badges
from tests.guild.cast import founded
from tests.guild.roster.papers import plain


def with_a_roster_of(size):
    table = founded(size=1)
    table.offstage.tap("Sam", "guild.catch_up")
    for number in range(1, size):
        table.offstage.tap("Mara", "guild.copy_in", paper=plain(f"Extra {number}"))
    table.tap("Sam", "guild.caught_up", anyway=True)
    return table


def test_older_motions_are_in_a_panel(db):
    table = founded(size=1)
    raised = [
        table.offstage.tap("Mara", "hq.dispute", question=f"Goose {n}?")
        for n in range(MOST_ON_SHOW + 2)
    ]
    for _ in ("downtime", "briefing"):
        for name in ("Sam", "Tom"):
            shown, _, panels = table.page(name).partition('id="panels"')
            cards = [re.findall(r'id="hq-motion-(\d+)"', each) for each in (panels, shown)]
            assert [list(map(int, each)) for each in cards] == [raised[:2], raised[2:]]
            assert 'data-open="hq-older"' in shown
        if table.campaign.adventure is None:
            table.tap("Sam", "guild.post")


def test_anyone_on_a_long_roster_can_be_sent(db):
    table = with_a_roster_of(8)
    table.tap("Sam", "guild.post")
    numbers = [each.number for each in table.roster("Mara")]

    def offered(name):
        (listed,) = re.findall(r"Whom Mara sends.*?</select>", table.page(name), re.S)
        return list(map(int, re.findall(r'value="(\d+)"', listed)))

    assert offered("Sam") == offered("Mara") == numbers
    table.tap("Mara", "guild.send", adventure=1, character=numbers[0])
    assert offered("Mara") == numbers[1:]


def test_a_long_roster_lists_those_ruled_out_last_and_says_so_first(db):
    table = founded(size=1)
    table.offstage.tap("Sam", "guild.catch_up")
    for number, calling in enumerate(["Druid"] * 6 + ["Bard", "Monk"]):
        table.offstage.tap("Mara", "guild.copy_in", paper=plain(f"Extra {number}", calling))
    table.tap("Sam", "guild.caught_up", anyway=True)
    table.tap("Sam", "guild.post", briefing={"barred": ["Druid"]})
    (listed,) = re.findall(r"Whom Mara sends.*?</select>", table.page("Mara"), re.S)
    lines = re.findall(r"<option[^>]*>\s*([^<]*)", listed)
    ruled_out = [line.startswith("Ruled out") for line in lines]
    assert len(lines) == 9
    assert ruled_out == ["Druid" in line for line in lines] == sorted(ruled_out)


def test_a_crowd_is_counted_beside_the_stage_and_listed_under_rosters(db, monkeypatch):
    monkeypatch.setattr(badges, "MOST_AT_A_GLANCE", 8)
    table = with_a_roster_of(5)
    assert "and 3 more, under Rosters" in table.reads("Tom")
    assert all(each.name in table.reads("Tom", "roster/") for each in table.roster("Mara"))


def test_each_class_shows_its_own_part_of_the_sprite():
    sprite = (settings.BASE_DIR / "static/guild/roster/emblems.svg").read_text()
    drawn = re.findall(r'<g id="(\w+)"', sprite)
    for calling in (*(each.facts.name for each in CLASSES.values()), "Artificer"):
        emblem = html(Leaf("emblem", "guild/roster/badges.html:emblem", calling))
        shown = drawn[int(re.search(r"arms(\d+)", emblem)[1])]
        assert shown == calling.replace("Artificer", "Homebrew")
