"""The GM is told who has had none of the last round of turns."""

import re

from games.zero import demo as zero_demo
from tests.data.tables import buttons
from tests.support.sitting import SCREEN, Sitting, words


def overlooked(table, reader="Sam"):
    found = re.search(r"Not in the spotlight lately: <b>(.*?)</b>", table.page(reader))
    return words(found[1]) if found else ""


def challenge(table, name):
    opened = table.tap("Sam", "ez.open", actor=table.seat(name))
    table.tap("Sam", "ez.roll", challenge=opened, faces=[1])


def test_nobody_is_named_until_there_have_been_a_few_turns(story):
    challenge(story, "Mara")
    assert overlooked(story) == ""


def test_the_longest_waiting_comes_first_and_only_the_gm_is_told(story):
    for name in ("Priya", "Tom", "Mara", "Mara", "Mara"):
        challenge(story, name)
    assert overlooked(story) == "Priya and Tom"
    assert overlooked(story, "Tom") == overlooked(story, SCREEN) == ""
    challenge(story, "Priya")
    assert overlooked(story) == "Tom"
    challenge(story, "Tom")
    assert overlooked(story) == ""


def test_helping_and_chatting_are_not_the_spotlight(story):
    for name in ("Mara", "Priya", "Mara"):
        opened = story.tap("Sam", "ez.open", actor=story.seat(name))
        story.tap("Tom", "ez.spend", challenge=opened, stake=1)
        story.tap("Tom", "tools.send", text="/roll d6")
        story.tap("Sam", "ez.roll", challenge=opened, faces=[1])
    assert overlooked(story) == "Tom"


def test_a_players_own_roll_is_the_spotlight(db):
    table = Sitting.of(zero_demo.make())
    party = table.snapshot.table.party
    quiet, *busy = (each.name for each in party.players)
    for name in busy * 2:
        table.tap(name, "zero.roll", **buttons(table, name)["zero.roll"], trait="agility")
    assert overlooked(table, party.name(party.chair)) == quiet
