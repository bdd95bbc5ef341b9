import json
import re

from guild.fifth_edition import loot_names
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.handover import Valuable, homecoming
from guild.job.rules.moves.trade import purchases
from tests.guild.job.party import ASH, BRIN, COLE


def test_what_is_picked_up_is_understood_and_magic_is_handed_in_with_a_worth(job):
    for name, count in (("Gold coins", 250), ("Arrows", 20), ("Longsword +2", 1), ("Wand", 1)):
        job.tap("Sam", "job.find", character=COLE, name=name, count=count)
    assert "Guild property, worth 400 gold" in job.told
    job.tap("Priya", "job.find", character=COLE, name="Potion of healing")
    back = homecoming(job.state)
    assert set(back.valuables) == {
        Valuable("Gold coin ×250", 250, COLE),
        Valuable("Longsword +2", 2000, COLE),
        Valuable("Wand", 400, COLE),
        Valuable("Potion of Healing", 50, COLE),
    }
    assert list(back.sheets[COLE].items) == ["arrows"]
    assert "or Shortsword" in job.refused("Sam", "job.find", character=COLE, name="sword")


def test_wearing_and_attunement_stay_behind_when_a_thing_is_handed_over(job):
    cloak = {"character": BRIN, "item": "cloak-of-protection"}
    job.tap("Tom", "job.find", character=BRIN, name="cloak of protection")
    bare = Numbers(job.sheet(BRIN)).armour_class
    job.tap("Tom", "job.wear", **cloak, on=True)
    job.tap("Tom", "job.attune", **cloak, on=True)
    assert f"Armour class {bare + 1} · 1 of 3 attuned" in job.reads("Tom")
    gift = job.tap("Tom", "job.hand_over", **cloak, to=COLE)
    given = job.sheet(COLE).items[cloak["item"]]
    assert (given.magic, given.in_use, given.attuned) == ("item:cloak-of-protection", False, False)
    job.undo("Tom", gift)
    assert Numbers(job.sheet(BRIN)).armour_class == bare + 1


def test_spent_charges_travel_with_a_wand(job):
    job.tap("Tom", "job.find", character=BRIN, name="wand of web")
    state = job.state.copied()
    state.members[BRIN].sheet.items["wand-of-web"].used = {"item:wand-of-web": 2}
    job.set_out(state)
    job.tap("Tom", "job.move_item", character=BRIN, item="wand-of-web", container="Mule")
    job.tap("Tom", "job.hand_over", character=BRIN, item="wand-of-web", to=COLE)
    assert re.search(
        r"Wand of Web Its magic needs attunement\. Attune Charges 5/7", job.reads("Priya")
    )


def test_the_pack_offers_a_potion_to_anyone_and_never_throws_it_away_as_used(job):
    job.tap("Mara", "job.find", character=ASH, name="Potion of healing")
    taps = map(json.loads, re.findall("data-tap='(.*?)'", job.page("Mara")))
    offered = [tap["args"] for tap in taps if tap["op"] == "job.act"]
    for taker in (ASH, BRIN, COLE):
        assert {"by": "1", "option": "item:healing-potion", "targets": [str(taker)]} in offered
    used = {"character": ASH, "item": "healing-potion", "used": True}
    assert "its own button" in job.refused("Mara", "job.discard", **used)


def test_the_basket_adds_up_and_knows_rope(job):
    for name, count in (("torches", 3), ("Torch", 2), ("Rope", 1), ("Arrows", 20)):
        job.tap("Mara", "job.add_to_basket", character=ASH, name=name, count=count)
    assert [line[1:] for line in purchases(job.state.members[ASH])] == [
        ("Arrows ×20", 100),
        ("Hempen rope", 100),
        ("Torch ×5", 5),
    ]
    assert "holds 100" in job.refused("Mara", "job.add_to_basket", character=ASH, name="96 torches")


def test_suggestions_are_made_only_for_an_open_panel(job, client, monkeypatch):
    assert 'value="Scroll of Fireball"' in job.page("Sam")
    job.tap("Sam", "job.set_container", name="Cart", slots=3)
    monkeypatch.setattr(loot_names, "suggestions", None)
    for name in ("Sam", "Mara"):
        client.cookies = job.client(name).cookies
        page = client.get(job.base(name))
        assert (page.status_code, "Fireball" in page.text) == (200, False)
