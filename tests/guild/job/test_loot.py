import json
import re

from games.table.actions.script import Script
from guild.fifth_edition import inventory, library, loot_names, treasure
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.vocabulary.entries import MagicItem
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
    assert re.search(r"Wand of Web Its magic needs .{0,60} Attune Charges 5/7", job.reads("Priya"))


def doses(job, name):
    taps = map(json.loads, re.findall("data-tap='(.*?)'", job.page(name)))
    acts = [tap["args"] for tap in taps if tap["op"] == "job.act"]
    return [each for each in acts if each.get("option", "").startswith("item:")]


def test_a_dying_companion_drinks_a_potion_that_version_1_stored(job):
    state = job.state.copied()
    inventory.add_goods(state.members[ASH].sheet, "healing-potion")
    state.members[BRIN].sheet.hp = 0
    job.set_out(state)
    dose = next(each for each in doses(job, "Mara") if each.get("targets") == [str(BRIN)])
    job.tap("Mara", "job.act", **dose, faces=[2, 3])
    assert (job.sheet(BRIN).hp, "healing-potion" in job.sheet(ASH).items) == (7, False)


def test_every_potions_button_uses_it(job):
    state = job.state.copied()
    for key, magic in library.every("item", MagicItem):
        if magic.kind == "potion" and key not in loot_names.sorts():
            inventory.put(state.members[COLE].sheet, treasure.made(key, magic, {}))
    state.members[COLE].sheet.temporary_hp = 999
    job.set_out(state)
    own = [each for each in doses(job, "Priya") if each.get("targets") == [str(COLE)]]
    before = len(job.sheet(COLE).items)
    for dose in own:
        Script.tap(job, "Priya", "job.act", **dose)
    assert before - len(job.sheet(COLE).items) == len(own) > 30


def test_the_pack_offers_a_potion_to_anyone_and_never_throws_it_away_as_used(job):
    job.tap("Mara", "job.find", character=ASH, name="Potion of healing")
    offered = doses(job, "Mara")
    for taker in (ASH, BRIN, COLE):
        assert {"by": ["1"], "option": "item:healing-potion", "targets": [str(taker)]} in offered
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


def test_suggestions_are_fetched_apart_from_the_page(job):
    assert '<option value="Scroll of Fireball">' in job.page("Mara", "loot-names/")
    assert "Vorpal" not in job.page("Sam") + job.page("Mara")


def test_only_the_gm_gives_loot_to_the_unconscious(job):
    job.tap("Sam", "job.damage", characters=[ASH], amount=job.sheet(ASH).hp)
    assert "unconscious" in job.refused("Mara", "job.find", character=ASH, name="rope")
    job.tap("Sam", "job.find", character=ASH, name="rope")
    assert "rope" in job.sheet(ASH).items


def test_thrown_darts_show_a_die_and_are_topped_up_in_the_basket(job):
    job.tap("Priya", "job.find", character=COLE, name="10 darts")
    job.tap("Priya", "job.act", by=[str(COLE)], option="weapon:dart")
    job.tap("Priya", "job.set_supply", character=COLE, item="dart", die="d6")
    job.tap("Priya", "job.add_to_basket", character=COLE, refill="dart")
    assert "Dart topped up 0.30 gold" in job.reads("Priya")
