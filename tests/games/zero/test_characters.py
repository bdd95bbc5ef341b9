import pytest

from games.zero.rules import ideas
from games.zero.rules.state import TRAIT_POINTS
from tests.games.zero.evening import SHEET


def test_health_and_power_points_follow_from_any_legal_split(empty):
    empty.tap("Mara", "zero.create", name="Wren", **SHEET | {"agility": 1, "mind": 1, "might": 5})
    wren = empty.of_player("Mara")
    assert (wren.health, wren.power) == (6, 2)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"mind": 4}, "add up to 9: 2 too many"),
        ({"agility": 2}, "add up to 6: 1 too few"),
        ({"agility": 5, "mind": 0}, "Mind must be 1 or more"),
        ({"might": "lots"}, "Might must be a whole number"),
        ({"name": "  "}, "name cannot be empty"),
        ({"second": ""}, "second bonus trait cannot be empty"),
        ({"second": "BURGLAR"}, "Both bonus traits are Burglar"),
        ({"description": "x" * 601}, "600"),
    ],
)
def test_an_illegal_character_is_refused_with_its_cause(empty, wrong, cause):
    assert cause in empty.refused("Mara", "zero.create", **{"name": "Wren"} | SHEET | wrong)


def test_random_characters_are_whole_legal_and_unlike_each_other(empty, loaded_dice):
    for player in ("Mara", "Tom", "Priya"):
        empty.tap("Sam", "zero.improvise", acting_for=player)
    cast = empty.state.cast.values()
    assert {sum(each.traits.values()) for each in cast} == {TRAIT_POINTS}
    assert {each.description.count(".") for each in cast} == {3}
    assert len({each.name for each in cast}) == len({each.bonus for each in cast}) == 3


def test_a_random_mage_comes_with_a_simple_spell_and_a_complex_one(empty, loaded_dice):
    mage = next(n for n, each in enumerate(ideas.people().callings, 1) if each.simple_spell)
    loaded_dice += [1, mage]
    empty.tap("Mara", "zero.improvise")
    assert [each.complex for each in empty.of_player("Mara").spells.values()] == [False, True]


def test_a_second_tap_does_not_make_a_second_character(empty):
    empty.tap("Mara", "zero.improvise")
    assert "has changed since" in empty.refused("Mara", "zero.improvise")


def test_a_character_can_be_swapped_only_until_they_take_part(game):
    game.tap("Mara", "zero.improvise", follows=game.of_player("Mara").number)
    assert not game.state.past
    game.roll("Tom", 3, 3, 4)
    follows = game.of_player("Tom").number
    assert "in the story now" in game.refused("Tom", "zero.improvise", follows=follows)


def test_an_edit_and_a_wound_at_the_same_time_both_hold(game):
    game.on("Mara", "zero.set_health", by="Sam", health=1)
    game.on("Mara", "zero.edit", name="Wren", description="Tall.", **SHEET)
    assert (game.of_player("Mara").health, game.of_player("Mara").description) == (1, "Tall.")


def test_an_edit_cannot_kill(game):
    game.on("Mara", "zero.set_health", health=1)
    frail = SHEET | {"agility": 4, "might": 1}
    assert "after a rest" in game.refused_on("Mara", "zero.edit", name="Wren", **frail)


def test_a_player_changes_only_their_own_character(game):
    assert "player or the GM" in game.refused_on("Mara", "zero.set_health", by="Tom", health=1)


def test_a_late_arrival_enters_at_full_strength(game):
    game.on("Mara", "zero.set_health", health=1)
    game.join("Lou")
    game.tap("Lou", "zero.create", name="Fenn", **SHEET)
    assert "Fenn Health 3/3 Power 3/3" in game.reads("Lou")
