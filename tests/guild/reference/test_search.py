"""Searching the reference."""

import subprocess
import sys

import pytest
from django.urls import path

from games.table.urls import at_a_table
from guild.reference.rules.search import Query, search
from guild.reference.views import reading
from tests.guild.reference.forms import Form
from tests.support.server import CHECKOUT

urlpatterns = at_a_table([path("foes/", reading.hits, {"kind": "monster"})])


def names(text="", **filters):
    return [hit.name for hit in search(Query(text, **filters))]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("gob", "Goblin"),
        ("GOBLINS", "Goblin"),
        ("fire ball", "Fireball"),
        ("firebolt", "Fire Bolt"),
        ("firbeall", "Fireball"),
        ("magic misile", "Magic Missile"),
        ("red drag young", "Young Red Dragon"),
        ("hunter's mark", "Hunter’s Mark"),
        ("mage armour", "Mage Armor"),
        ("armor class", "Armour class"),
        ("colour spray", "Color Spray"),
        ("grey ooze", "Gray Ooze"),
        ("spectre", "Specter"),
        ("paralysed", "Paralyzed"),
        ("ac", "Armour class"),
        ("long sword", "Longsword"),
        ("sneak", "Sneak Attack"),
        ("bugbéar", "Bugbear"),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, first):
    assert names(typed)[0] == first


def test_names_come_before_descriptions():
    found = names("goblin", kind="monster")
    assert found[:2] == ["Goblin", "Hobgoblin"]
    assert "Bugbear" in found[2:]


def test_a_description_is_searched():
    assert "Wolf" in names("pack tactics")


@pytest.mark.parametrize("typed", ["zzzzqqq", "\u0301" * 5000 + "qqqqq", "٣٣٣"])
def test_nonsense_finds_nothing(typed):
    assert names(typed[-80:]) == []


def test_filters():
    cantrips = names(kind="spell", calling="Cleric", level=0)
    assert "Sacred Flame" in cantrips
    assert not {"Fire Bolt", "Bless"} & set(cantrips)
    assert cantrips == sorted(cantrips)
    assert "Frenzy" in names(kind="feature", calling="Barbarian", level=3)
    # The worg’s description mentions goblins.
    assert names("gob", kind="monster", cr=0.5) == ["Hobgoblin", "Worg"]


def test_the_page_filters_by_what_is_in_sight(guild):
    shown = guild.reads("Mara", "reference/hits/?q=gob&kind=monster&cr=0.25&class=Wizard")
    assert "Goblin Small humanoid" in shown
    assert "Hobgoblin" not in shown
    assert "Hobgoblin Medium humanoid (goblinoid), CR 1/2 Mentioned in" in guild.reads(
        "Mara", "reference/hits/?q=gob&kind=monster"
    )


def test_a_long_list_is_cut_until_it_is_asked_for(guild):
    assert "Zone of Truth" not in guild.reads("Mara", "reference/hits/?kind=spell")
    assert "Zone of Truth" in guild.reads("Mara", "reference/hits/?kind=spell&whole=1")


def test_a_guild_finds_its_own(guild):
    assert "none of its own yet" in guild.reads("Tom", "reference/hits/?kind=own")
    Form(guild, "Sam", "copy=monster:goblin").fill({"name": "Mire Gob"}).done()
    for query in ("q=mire", "kind=own", "q=gob&kind=monster"):
        assert "Mire Gob" in guild.reads("Tom", f"reference/hits/?{query}")
    assert "Mire Gob" not in names("mire")


@pytest.mark.urls(__name__)
def test_another_url_can_ask_for_monsters_only(guild):
    shown = guild.reads("Sam", "foes/?q=fire&kind=spell")
    assert "Fire Giant" in shown
    assert "Fireball" not in shown


def test_nothing_is_read_at_start_up(tmp_path):
    code = (
        "import config.urls; from guild.fifth_edition import library; "
        "from guild.reference.rules import shapes; "
        "print(library._read.cache_info().currsize, shapes._content.cache_info().currsize)"
    )
    command = [sys.executable, "manage.py", "shell", "--data-dir", tmp_path, "-v0", "-c", code]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=True)
    assert done.stdout.split()[-2:] == ["0", "0"]
