"""What has been paid for keeps the names that it was paid under."""

import re

from guild import demo as steps
from tests.guild.cast import founded

PAGES = ("payslips/", "ledger/?tab=adventures", "headquarters/?tab=memorial", "ledger/")
# Each page's own part, without today's menus and filters.
CLASSES = 'guild-slip |hq-episode |hq-stone"|hq-transfers'
PAST = re.compile(rf'<(\w+) class="[^"]*(?:{CLASSES})(.*?)</\1>', re.S)


def past(guild):
    found = [PAST.findall(guild.page("Priya", path)) for path in (*PAGES, "chronicle/")]
    assert all(found)
    return found


def test_no_rename_removal_or_hand_over_changes_the_past(db):
    guild = founded(size=1)
    _, survivor, _ = guild.debrief(dead=(0,))
    steps.pay(guild)
    before = past(guild)
    assert "In trust for Mara" in guild.reads("Priya", "ledger/")
    for name in ("Once", "Twice"):
        guild.tap("Tom", "guild.name", character=survivor.number, name=name)
        for person in ("Sam", "Mara", "Tom"):
            guild.tap("Sam", "table.rename_seat", seat=guild.seat(person), name=person + name)
    guild.tap("Tom", "guild.rename", name="Under New Management")
    guild.tap("Sam", "table.hand_over", seat=guild.seat("Tom"))
    guild.tap("Tom", "table.remove_seat", seat=guild.seat("Mara"))
    assert past(guild) == before
    assert "The Test Guild · job 1" in guild.reads("Priya", "payslips/")


def test_each_posting_has_the_name_of_its_own_day(guild):
    giver, taker, _ = guild.debrief()
    steps.pay(guild)
    for name in ("Once", "Twice"):
        guild.tap("Mara", "guild.name", character=giver.number, name=name)
        guild.tap("Mara", "hq.gift", character=giver.number, to=taker.number, amount=1)
    page = guild.reads("Tom", "ledger/")
    moves = (f"The treasury → {giver.name}", f"Once → {taker.name}", f"Twice → {taker.name}")
    assert all(each in page for each in moves)


def test_a_corrected_payslip_keeps_its_names(guild):
    earner = guild.debrief()[0]
    steps.pay(guild)
    guild.tap("Mara", "guild.name", character=earner.number, name="Somebody Else")
    guild.as_gm("reopen")
    steps.pay(guild)
    assert f"{earner.name} Mara" in guild.reads("Tom", "payslips/")
