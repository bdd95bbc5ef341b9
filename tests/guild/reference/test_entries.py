"""Rules words, and whole entries."""

import re

import pytest

from games.engine.regions import Leaf
from games.table.screens.render import html
from guild.fifth_edition import library
from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.vocabulary.entries import Entry
from guild.reference.screens.entries import BUILT_IN, RESOLVED, UNRESOLVED, view_of
from guild.reference.screens.ruled import ruled
from tests.support.sitting import SCREEN, words


def linked(text, **options):
    return re.findall(r'data-look-up="([^"]+)">([^<]+)<', ruled(text, **options))


def test_a_rules_word_is_linked_once_in_a_text():
    text = "You are Prone, with disadvantage.\n\nWhile prone, you have disadvantage."
    assert linked(text) == [("condition:prone", "Prone"), ("rule:disadvantage", "disadvantage")]
    assert ruled(text).count("<p") == 2


def test_the_longest_whole_word_wins():
    assert linked("Gain temporary hit points, an advantageous thing.") == [
        ("rule:temporary-hit-points", "temporary hit points")
    ]
    assert linked("paralysed") == [("condition:paralyzed", "paralysed")]


def test_an_ordinary_word_is_not_taken_for_a_skill():
    assert linked("The history of the place.") == []
    assert linked("Roll History.") == [("rule:history", "History")]


def test_a_word_is_not_linked_to_its_own_entry():
    assert linked("Prone", besides="condition:prone") == []


def test_peoples_text_stays_text():
    drawn = ruled('<img src=x> & "prone"')
    assert "<img" not in drawn
    assert words(drawn) == '<img src=x> & " prone "'


def test_every_entry_can_be_shown():
    keys = [key for kind in library.KINDS for key, _ in library.every(kind, Entry)]
    for key in (*keys, *(f"good:{key}" for key in GOODS)):
        view = view_of(key)
        shown = words(html(Leaf("entry", "guild/reference/entry.html:whole", view)))
        assert shown.startswith(view.name)
        assert "deleted" not in shown, key


@pytest.mark.parametrize(
    ("key", "verdict"),
    [
        ("spell:fireball", RESOLVED),
        ("spell:mending", UNRESOLVED),
        ("feature:wizard.spellcasting", BUILT_IN),
    ],
)
def test_an_entry_says_who_resolves_it(key, verdict):
    assert view_of(key).verdict == verdict


def test_a_stat_block(guild):
    shown = guild.reads("Mara", "reference/entry/?key=monster:goblin")
    for expected in (
        "Small humanoid (goblinoid), CR 1/4",
        "DEX +2 14",
        "+4 to hit, 1d6+2 slashing",
    ):
        assert expected in shown


def test_an_unknown_key_is_answered(guild):
    assert "not in the reference" in guild.reads("Mara", "reference/entry/?key=spell:../x")


def test_every_seats_page_can_open_the_reference(guild):
    for page in ("", "roster/", "ledger/", "headquarters/"):
        assert "guild/live.js" in guild.page("Mara", page)
    assert "guild/live.js" not in guild.page(SCREEN)
