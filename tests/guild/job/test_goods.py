from guild.fifth_edition import catalogue, inventory
from guild.job.rules.handover import FieldSpend, Valuable, homecoming
from tests.guild.job.party import ASH, BRIN, COLE


def test_a_container_holds_only_its_slots(job):
    stow = {"character": ASH, "item": "torch", "container": "Mule"}
    assert "1 slot too small" in job.refused("Mara", "job.move_item", **stow)
    job.tap("Mara", "job.move_item", **stow, count=3)
    assert "Unload it" in job.refused("Sam", "job.set_container", name="Mule", slots=0)
    assert homecoming(job.state).sheets[ASH].items["torch-2"].place == "home"


def test_what_is_left_at_home_is_out_of_reach_after_the_first_evening(job):
    job.tap("Mara", "job.move_item", character=ASH, item="longsword", to="home")
    assert "cannot do that now" in job.cannot("Mara", ASH, "weapon:longsword")
    job.tap("Sam", "job.end_evening")
    job.tap("Sam", "job.begin_evening", evening=2)
    fetch = {"character": ASH, "item": "longsword", "to": "carried"}
    assert "too far" in job.refused("Mara", "job.move_item", **fetch)


def test_a_gift_cannot_be_undone_once_it_has_been_used(job):
    gift = job.tap("Mara", "job.hand_over", character=ASH, item="longsword", to=COLE)
    job.act("Priya", COLE, "weapon:longsword", faces=[10, 3])
    assert "later entry depends" in job.refused("Mara", "table.undo", entry=gift)


def test_valuables_reach_the_debriefing_and_ordinary_finds_are_kept(job):
    job.tap("Tom", "job.find", character=BRIN, name="Jade idol", slots=2, worth=250)
    job.tap("Tom", "job.find", character=BRIN, name="gold coin", count=130)
    job.tap("Tom", "job.find", character=BRIN, name="Mace", bonus=1)
    job.tap("Tom", "job.find", character=BRIN, name="Dagger")
    job.tap("Tom", "job.reassess", character=BRIN, item="mace", worth=500)
    job.tap("Tom", "job.hand_over", character=BRIN, item="item", to=COLE)
    assert "Guild property" in job.refused(
        "Tom", "job.move_item", character=BRIN, item="coin", to="home"
    )
    assert "GM decides" in job.refused(
        "Tom", "job.reassess", character=BRIN, item="mace", ordinary=True
    )
    back = homecoming(job.state)
    assert set(back.valuables) == {
        Valuable("Gold coin ×130", 130, BRIN),
        Valuable("Mace +1", 500, BRIN),
        Valuable("Jade idol", 250, COLE),
    }
    assert list(back.sheets[BRIN].items) == ["dagger"]


def test_the_whole_basket_is_rounded_up_at_the_merchants_rate(job):
    job.tap("Mara", "job.set_supply", character=ASH, item="arrows", die="d6")
    job.tap("Mara", "job.add_to_basket", character=ASH, refill="arrows")
    job.tap("Mara", "job.add_to_basket", character=ASH, name="healer’s kit", count=2)
    assert "Buy for 2 tokens 10.60 gold" in job.reads("Mara")
    job.tap("Sam", "job.set_merchant", rate=3)
    assert "now 4 tokens" in job.refused("Mara", "job.buy", character=ASH, tokens=2)
    job.tap("Mara", "job.buy", character=ASH, tokens=4)
    sheet = job.sheet(ASH)
    assert (sheet.tokens_carried, sheet.items["arrows"].supply.die) == (1, "d12")
    assert sheet.items["healers-kit"].count == 2
    job.tap("Sam", "job.set_merchant", rate=0)
    ferry = {"character": ASH, "what": "A ferry", "amount": 1, "in_gold": True}
    assert "will not take" in job.refused("Mara", "job.pay", **ferry)


def test_every_token_is_accounted_for_in_order_and_none_is_overspent(job):
    bribe = {"character": BRIN, "what": "A bribe", "amount": 25, "in_gold": True}
    assert "carries 1 token" in job.refused("Tom", "job.pay", **bribe)
    loan = job.tap("Mara", "job.hand_tokens", character=ASH, to=BRIN, amount=2)
    job.tap("Tom", "job.pay", **bribe)
    assert "later entry depends" in job.refused("Mara", "table.undo", entry=loan)
    job.undo("Mara", job.tap("Mara", "job.pay", character=ASH, what="A goose", amount=1))
    back = homecoming(job.state)
    assert back.spends == (
        FieldSpend(ASH, 2, "Handed to Brin", BRIN),
        FieldSpend(BRIN, 3, "A bribe", None),
    )
    assert back.tokens_left == {ASH: 3, BRIN: 0, COLE: 0}


def test_topping_up_an_empty_quiver_costs_no_more_than_a_new_one():
    (arrows,) = inventory.unpacked("arrows", 1)
    arrows.supply.die = "empty"
    price = inventory.top_up_copper(arrows, inventory.steps_below_full(arrows.supply))
    assert price == catalogue.good("arrows").copper
