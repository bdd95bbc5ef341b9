import pytest


@pytest.fixture
def vote(story):
    return story.tap("Sam", "ez.call_vote", first=[2, 3], second_name="The guards")


def test_the_side_with_more_tokens_wins_and_they_all_leave_play(story, vote):
    for name, side in {"Mara": 0, "Tom": 1, "Priya": 1}.items():
        story.tap(name, "ez.vote", vote=vote, side=side)
    story.tap("Sam", "ez.count", vote=vote)
    assert (story.last.verdict, story.last.faces) == ("Won by The guards.", ())
    assert story.state.out_of_play == 3


@pytest.mark.parametrize(
    ("odd", "die", "winner"), [(0, 1, "Mara and Tom"), (0, 2, "The guards"), (1, 5, "The guards")]
)
def test_a_tie_even_at_nothing_is_settled_by_odd_or_even(story, vote, odd, die, winner):
    story.tap("Sam", "ez.name_odd", vote=vote, side=odd)
    story.tap("Sam", "ez.count", vote=vote, faces=[die])
    assert story.last.verdict == f"Won by {winner}."


def test_a_vote_is_one_token_and_can_be_changed_or_withdrawn(story, vote):
    for side, in_hand in ((0, 2), (1, 2), (None, 3)):
        story.tap("Mara", "ez.vote", vote=vote, side=side)
        assert story.state.in_hand(2) == in_hand


def test_a_gm_with_no_tokens_cannot_vote(story, vote):
    assert "has none" in story.refused("Sam", "ez.vote", vote=vote, side=0)


def test_both_sides_are_named_first_and_differ(story):
    assert "Name both sides" in story.refused("Sam", "ez.call_vote", first=[2])
    assert "must differ" in story.refused("Sam", "ez.call_vote", first=[2], second=[2, 3])


def test_a_cancelled_vote_costs_nothing(story, vote):
    story.tap("Mara", "ez.vote", vote=vote, side=0)
    story.tap("Sam", "ez.cancel_vote", vote=vote)
    assert story.state.in_hand(2) == 3
