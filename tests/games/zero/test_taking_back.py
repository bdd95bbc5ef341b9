"""Going back to a hand that a deal replaced."""

from games.stories.rules.collection import new_key
from games.zero.rules.composing import compose
from games.zero.rules.outline import MOST_REPLACED
from tests.games.zero.test_deals import PARTS, again, rewrite, shelf


def way_back(game):
    return {"key": game.adventure_key, "to": new_key(game.adventure.replaced[0].hand)}


def go_back(game):
    game.tap("Sam", "zero.take_back", **way_back(game))


def written(game):
    return game.adventure.model_dump(exclude={"hand", "replaced"})


def test_whole_deals_and_every_part_are_taken_back_in_turn(empty):
    empty.tap("Sam", "zero.deal")
    assert "zero.take_back" not in empty.page("Sam")
    earlier = []
    for part in (None, *PARTS, None):
        earlier.append(written(empty))
        again(empty, part) if part else empty.tap("Sam", "zero.deal")
        assert way_back(empty)["to"] in empty.page("Sam")
    while earlier:
        go_back(empty)
        assert written(empty) == earlier.pop()
    assert "zero.take_back" not in empty.page("Sam")
    assert len(shelf(empty)) == 1


def test_a_second_tap_takes_back_no_more_and_only_so_many_are_kept(empty):
    for _ in range(MOST_REPLACED + 3):
        empty.tap("Sam", "zero.deal")
    assert len(empty.adventure.replaced) == MOST_REPLACED
    tap = way_back(empty)
    empty.tap("Sam", "zero.take_back", **tap)
    assert "no longer" in empty.refused("Sam", "zero.take_back", **tap)


def test_what_was_typed_since_the_deal_stays(empty):
    empty.tap("Sam", "zero.deal")
    first = empty.adventure.card("offer")
    again(empty, "opponent")
    rewrite(empty, "offer", notes=empty.adventure.card("offer").notes + "\nTom hates boats.")
    go_back(empty)
    assert empty.adventure.card("offer").notes == first.notes + "\nTom hates boats."


def test_the_opening_that_a_new_goal_added_goes_with_it_unless_it_was_written_on(empty):
    empty.tap("Sam", "zero.deal")
    empty.start("opening")
    was = written(empty)
    again(empty, "goal")
    go_back(empty)
    assert written(empty) == was
    again(empty, "goal")
    added = empty.adventure.hand.opening_card
    rewrite(empty, added, notes="Mine")
    go_back(empty)
    assert empty.adventure.card(added).notes == "Mine"


def test_a_hand_that_has_been_played_from_stays(empty):
    empty.tap("Sam", "zero.deal")
    again(empty, "opponent")
    empty.start("opening")
    assert "zero.take_back" not in empty.page("Sam")
    assert "no longer" in empty.refused("Sam", "zero.take_back", **way_back(empty))
    empty.tap("Sam", "table.undo", entry=empty.state.storyline.stage.number)
    go_back(empty)
    assert empty.adventure == compose(empty.adventure.hand)


def test_a_hand_from_another_deck_cannot_be_gone_back_to(empty):
    empty.tap("Sam", "zero.deal")
    again(empty, "goal")
    (latest,) = empty.adventure.replaced
    hand = latest.hand.model_copy(update={"goal": "from-elsewhere"})
    rewrite(empty, replaced=(latest.model_copy(update={"hand": hand}),))
    assert "no longer" in empty.refused("Sam", "zero.take_back", **way_back(empty))
