import pytest

from games.table.actions.script import Script
from guild.fifth_edition import inventory
from guild.fifth_edition.numbers import Numbers
from guild.models import Posting
from tests.guild.fifth_edition.cast import character


def test_a_level_brings_hit_points_and_every_fourth_an_increase(hall):
    hall.fund(21)
    assert [hall.buy("level", level=2), hall.buy("level", level=3, roll=True, faces=[10])] == [3, 6]
    assert hall.buy("level", level=4, first="dex", second="wis") == 12
    numbers = Numbers(hall.sheet)
    assert (numbers.max_hp, numbers.scores["dex"], numbers.scores["wis"]) == (40, 14, 12)
    assert "Sparring Hall" in hall.cannot_buy("level", level=5)
    assert "Needs Sparring Hall (Training Room I), for 5 UP" in hall.reads("Mara", "spend/")


def test_a_purchase_that_is_too_dear_late_repriced_or_not_yours_moves_nothing(hall):
    hall.fund(5)
    hall.buy("level", level=2)
    assert "is level 2" in hall.cannot_buy("level", level=2)
    assert hall.cannot_buy("level", level=3) == "That takes 6 RT, and Brom has 2."
    hall.fund(10)
    assert "now costs 6 RT" in hall.cannot_buy("level", level=3, price=5)
    assert "Mara’s character" in hall.refused("Tom", "hq.level", character=hall.brom, level=3)
    hall.tap("Sam", "hq.level", acting_for="Mara", character=hall.brom, level=3)
    assert hall.sheet.level == 3


def test_the_party_spends_after_the_briefing_and_those_at_home_at_any_time(hall):
    hall.fund(9)
    hall.fund(3, character=hall.mate)
    hall.brief()
    hall.buy("level", level=2)
    hall.depart()
    assert "away on the job" in hall.cannot_buy("level", level=3)
    assert "not at headquarters" in hall.refused("Mara", "hq.reverse", posting=hall.posting - 1)
    hall.tap("Mara", "hq.level", character=hall.mate, level=2)
    assert "Brom is away" in hall.reads("Mara", f"spend/?n={hall.brom}")


def test_a_mentor_halves_a_level_and_cannot_then_be_demoted(hall):
    hall.install("mentors-1")
    hall.fund(41)
    hall.fund(2, character=hall.toms)
    for level in range(2, 6):
        hall.buy("level", level=level)
    fifth = hall.posting
    hall.tap("Tom", "hq.level", character=hall.toms, level=2)
    assert "with a mentor" in hall.refused("Mara", "hq.reverse", posting=fifth)


def test_a_second_class_is_random_once_and_never_rerolled(hall, loaded_dice):
    hall.fund(20)
    assert "Needs Multidisciplinary Training" in hall.cannot_buy("second_class")
    hall.install("multiclass-1")
    loaded_dice.append(11)
    assert hall.buy("second_class") == 2
    learnt = hall.posting
    assert "already has" in hall.cannot_buy("second_class")
    hall.buy("level", level=2, career=1)
    assert hall.sheet.calling == "Fighter 1 / Wizard 1"
    assert "a level in that class" in hall.refused("Mara", "hq.reverse", posting=learnt)
    hall.tap("Mara", "hq.reverse", posting=hall.posting)
    hall.tap("Mara", "hq.reverse", posting=learnt)
    hall.buy("second_class")
    assert hall.sheet.careers[1].facts.name == "Wizard"


def test_choosing_spells_does_not_stop_a_second_class_being_reversed(hall):
    hall.fund(20)
    hall.install("multiclass-1")
    hall.change(**dict(character(calling="Cleric", name="Brom")))
    hall.buy("second_class")
    learnt = hall.posting
    picks = {"selection": "cantrips-0", "picks": ["spell:light"]}
    hall.tap("Mara", "guild.choose", character=hall.brom, **picks)
    hall.tap("Mara", "hq.reverse", posting=learnt)
    [career] = hall.sheet.careers
    assert "spell:light" in career.spells


def test_a_level_that_was_recorded_without_newer_fields_can_be_reversed(hall):
    hall.fund(20)
    hall.buy("level", level=2)
    posting = Posting.objects.get(number=hall.posting)
    [levels] = [each for each in posting.details["changes"] if each["path"] == ["levels"]]
    for level in (*levels["old"], *levels["new"]):
        del level["feat"]
    Posting.objects.filter(pk=posting.pk).update(details=posting.details)
    Script.tap(hall, "Mara", "hq.reverse", posting=posting.number)
    assert hall.sheet.level == 1


def test_a_basket_is_rounded_up_as_a_whole_at_the_guilds_rate(hall):
    hall.fund(10)
    assert "basket is empty" in hall.cannot_buy("buy")
    assert "Needs Quartermaster" in hall.cannot_buy("basket", item="longbow", count=1)
    for item, count in (("dagger", 4), ("torch", 10), ("crowbar", 1)):
        hall.buy("basket", item=item, count=count)
    assert "1.01 RT Buy for 2 RT" in hall.reads("Mara", "spend/?tab=stores")
    hall.install("herald-1")
    assert hall.buy("buy") == 1
    assert hall.sheet.items["dagger"].count == 4
    assert "basket is empty" in hall.cannot_buy("buy")


def test_goods_are_taken_back_from_wherever_they_were_put_but_not_once_gone(hall):
    hall.fund(1)
    hall.buy("basket", item="dagger", count=2)
    hall.buy("buy")
    bought = hall.posting
    hall.backstage(lambda context: inventory.take(context.edit_sheet(hall.brom), "dagger", 1))
    assert "no longer has" in hall.refused("Mara", "hq.reverse", posting=bought)
    hall.backstage(
        lambda context: inventory.add_goods(context.edit_sheet(hall.brom), "dagger", 1, "home")
    )
    hall.tap("Mara", "hq.reverse", posting=bought)
    assert (hall.tokens, [i for i in hall.sheet.items.values() if i.base == "dagger"]) == (1, [])


def test_a_step_of_ammunition_costs_a_fifth_of_a_stack(hall):
    hall.fund(1)
    key = next(key for key, item in hall.sheet.items.items() if item.supply)
    hall.backstage(
        lambda context: vars(context.edit_sheet(hall.brom).items[key].supply).update(die="d8")
    )
    hall.buy("basket", item=key, count=1, top_up=True)
    assert "0.04 RT Buy for 1 RT" in hall.reads("Mara", "spend/?tab=stores")
    hall.buy("buy")
    assert hall.sheet.items[key].supply.die == "d12"
    hall.tap("Mara", "hq.reverse", posting=hall.posting)
    assert hall.sheet.items[key].supply.die == "d8"


def test_the_forge_silvers_and_the_outfitter_fits_one_pack(hall):
    hall.fund(100)
    hall.backstage(lambda context: inventory.add_goods(context.edit_sheet(hall.brom), "dagger", 2))
    assert "Needs Forge" in hall.cannot_buy("silver", item="dagger")
    hall.install("stores-3")
    assert (hall.buy("silver", item="dagger"), hall.buy("fit_pack")) == (10, 25)
    daggers = {item.name: item.count for item in hall.sheet.items.values() if item.base == "dagger"}
    assert (daggers, Numbers(hall.sheet).capacity) == ({"Dagger": 1, "Silvered dagger": 1}, 23)
    assert "already has" in hall.cannot_buy("fit_pack")


def test_flasks_are_sold_by_tier_and_topped_up_by_the_difference(hall):
    hall.fund(100)
    assert "Needs The Shed" in hall.cannot_buy("flask", size="Tiny")
    hall.install("workshop-1")
    assert "Needs The Still" in hall.cannot_buy("flask", size="Medium")
    assert "Needs The Still" in hall.cannot_buy("flask", size="Tiny", liquid="Basic poison")
    assert hall.buy("flask", size="Small") == 3
    flask = hall.posting
    fill = {"item": "flask", "liquid": "Basic healing"}
    assert (hall.buy("refill", **fill, to="d4"), hall.buy("refill", **fill, to="d6")) == (2, 3)
    assert "at most" in hall.cannot_buy("refill", **fill, to="d8")
    assert hall.buy("refill", item="flask", liquid="Antitoxin", to="d6") == 5
    assert "with antitoxin" in hall.refused("Mara", "hq.reverse", posting=flask)


def test_a_gift_moves_tokens_and_is_taken_back_only_while_unspent(hall):
    hall.fund(5)
    hall.buy("gift", to=hall.toms, amount=3)
    gift = hall.posting
    hall.tap("Tom", "hq.level", character=hall.toms, level=2)
    assert "has 0" in hall.refused("Mara", "hq.reverse", posting=gift)
    assert "Brom’s player" in hall.refused("Tom", "hq.reverse", posting=gift)
    assert "somebody else" in hall.cannot_buy("gift", to=hall.brom, amount=1)
    for amount, reason in ((0, "1 or more"), (-4, "1 or more"), (3, "has 2"), (10**12, "or less")):
        assert reason in hall.cannot_buy("gift", to=hall.toms, amount=amount)


@pytest.mark.parametrize(
    ("what", "fields"),
    [
        ("level", {"level": 2}),
        ("second_class", {}),
        ("fit_pack", {}),
        ("silver", {"item": "longsword"}),
        ("flask", {"size": "Huge", "liquid": "Burnout tonic"}),
        ("taproom", {}),
        ("unwind", {}),
        ("quiet_ward", {"affliction": "Panic"}),
    ],
)
def test_a_reversal_leaves_the_sheet_and_the_purse_as_they_were(hall, what, fields):
    hall.install("multiclass-1", "stores-3", "workshop-4", "taproom-1", "infirmary-3")
    hall.fund(500)
    hall.change(stress=20, afflictions={"Panic": "weak-dex"})
    hall.backstage(lambda context: inventory.add_goods(context.edit_sheet(hall.brom), "longsword"))
    before = hall.sheet
    hall.buy(what, **fields)
    bought = hall.posting
    assert hall.sheet != before
    hall.tap("Mara", "hq.reverse", posting=bought)
    assert (hall.sheet, hall.tokens) == (before, 500)
    assert "already reversed" in hall.refused("Mara", "hq.reverse", posting=bought)


def test_an_open_page_keeps_to_one_purse_when_the_party_sets_out(hall):
    hall.brief()
    hall.depart()
    assert "Brom is away" in hall.reads("Mara", "spend/")
