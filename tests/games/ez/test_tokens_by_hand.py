import pytest

from games.ez.rules.state import GM
from games.ez.rules.tokens import OUT
from tests.games.ez.test_challenges import attempt, purses
from tests.support.sitting import SCREEN


@pytest.mark.parametrize(
    ("holder", "tokens", "after", "text"),
    [
        (3, 1, [3, 1, 3, 0, 0], "Tom has 1 token, not 3."),
        (3, 5, [3, 5, 3, 0, 0], "Tom has 5 tokens, not 3."),
        (GM, 2, [3, 3, 3, 2, 0], "the GM has 2 tokens, not 0."),
        (OUT, 1, [3, 3, 3, 0, 1], "1 token out of play, not 0."),
    ],
)
def test_the_gm_sets_any_count_in_the_open_and_can_undo_it(story, holder, tokens, after, text):
    entry = story.tap("Sam", "ez.set_tokens", holder=holder, tokens=tokens)
    assert purses(story) == after
    assert f"Set by hand: {text}" in story.reads(SCREEN)
    story.tap("Sam", "table.undo", entry=entry)
    assert purses(story) == [3, 3, 3, 0, 0]


def test_only_the_gm_does_and_only_for_those_who_play(story):
    assert "Only the GM" in story.refused("Tom", "ez.set_tokens", holder=3, tokens=9)
    assert "not at this table" in story.refused("Sam", "ez.set_tokens", holder=9, tokens=1)
    assert "0 or more" in story.refused("Sam", "ez.set_tokens", holder=3, tokens=-1)


def test_a_staked_token_stays_staked(story):
    number = story.tap("Sam", "ez.open", actor=2)
    story.tap("Tom", "ez.spend", challenge=number, stake=1)
    story.tap("Sam", "ez.set_tokens", holder=3, tokens=0)
    story.tap("Sam", "ez.roll", challenge=number, faces=[4])
    assert purses(story) == [3, 0, 3, 1, 0]


def test_an_undo_cannot_stake_a_token_that_has_been_taken_away(story):
    number = story.tap("Sam", "ez.open", actor=2)
    story.tap("Tom", "ez.spend", challenge=number, stake=1)
    cancelled = story.tap("Sam", "ez.cancel", challenge=number)
    story.tap("Sam", "ez.set_tokens", holder=3, tokens=0)
    assert "Set by hand" in story.refused("Sam", "table.undo", entry=cancelled)


def test_a_correction_cannot_take_back_tokens_that_are_gone(story):
    number = attempt(story, "Tom", 4, Mara=1)
    story.tap("Sam", "ez.set_tokens", holder=GM, tokens=0)
    assert "by hand" in story.refused("Sam", "ez.correct", challenge=number, specialty=True)
