import pytest

from guild.fifth_edition.catalogue import GOODS
from guild.headquarters.rules import shelves


def test_everything_on_sale_is_described():
    for key, good in GOODS.items():
        assert good.gold is None or shelves.description(key).endswith(".")


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("longsword", "A martial weapon: 1d8 slashing, or 1d10 in two hands."),
        ("shortbow", "A simple ranged weapon: 1d6 piercing, firing arrows."),
        (
            "scale-mail",
            "Medium armour: armour class 14 + Dexterity, up to 2. Disadvantage on Stealth.",
        ),
    ],
)
def test_arms_are_described_by_the_figures_that_the_job_uses(key, text):
    assert shelves.description(key) == text


@pytest.mark.parametrize(
    ("copper", "rate", "tag"),
    [
        (0, 10, "free"),
        (5, 10, "200 for 1 RT"),
        (500, 12, "2 for 1 RT"),
        (1000, 10, "1 RT"),
        (2500, 10, "2.5 RT"),
        (1000, 12, "0.84 RT"),
        (150_000, 15, "100 RT"),
    ],
)
def test_a_price_is_in_tokens_and_never_promises_more_than_they_buy(copper, rate, tag):
    assert shelves.price_tag(copper, rate) == tag


def test_a_search_looks_at_names_first_and_then_at_what_things_are_for():
    assert shelves.search("ROPE")[:2] == ["rope", "silk-rope"]
    assert {"piton", "grappling-hook"} <= set(shelves.search("climbing"))
    assert shelves.search("healer’s  kit") == ["healers-kit"]
    assert "healing-potion" not in shelves.search("potion")


def test_the_stores_open_on_a_shelf_and_search_all_of_them(hall):
    opening = hall.reads("Mara", "spend/?tab=stores&shelf=nonsense")
    assert "Food ration 40 for 1 RT One meal. You eat two a day. 5 to a slot." in opening
    assert " gold" not in opening
    found = hall.reads("Mara", "spend/?tab=stores&q=plate")
    costs = "Disadvantage on Stealth. 10 ft slower without Strength 15."
    assert (
        f"Plate armour 150 RT Heavy armour: armour class 18. {costs} 9 slots. Needs Forge" in found
    )
    assert "nothing like that" in hall.reads("Mara", "spend/?tab=stores&q=<zeppelin>")


def test_the_till_says_how_much_of_the_last_token_is_unspent(hall):
    hall.fund(1)
    hall.tap("Mara", "hq.basket", character=hall.brom, item="dagger", count=2)
    assert "0.6 RT more of goods would cost nothing" in hall.reads("Mara", "spend/?tab=stores")
    hall.tap("Mara", "hq.basket", character=hall.brom, item="dagger", count=5)
    assert "would cost nothing" not in hall.reads("Mara", "spend/?tab=stores")
