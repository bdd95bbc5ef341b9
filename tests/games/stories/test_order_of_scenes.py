import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.stories.rules.outline import Outline, SceneCard
from games.stories.rules.storyline import Progress

# "z" is the finale, and "e" an epilogue.
OUTLINE = Outline(scenes=[SceneCard(id=name, finale=name == "z") for name in "abcdze"])


def remaining(played, skipped="", outline=OUTLINE):
    progress = Progress(
        played={name: number for number, name in enumerate(played, 1)},
        skipped=dict.fromkeys(skipped, True),
    )
    return "".join(card.id for card in progress.remaining(outline))


@pytest.mark.parametrize(
    ("played", "skipped", "expected"),
    [
        ("", "", "abcdze"),
        ("ab", "", "cdze"),
        ("a", "bd", "cze"),
        ("ac", "", "dbze"),
        ("acda", "", "bze"),
        ("az", "", "e"),
        ("aza", "", "e"),
        ("abcd", "z", "e"),
        ("x", "y", "abcdze"),
    ],
)
def test_play_goes_on_from_the_latest_card_and_keeps_the_finale_for_last(played, skipped, expected):
    assert remaining(played, skipped) == expected


def test_an_adventure_with_no_scenes_has_none_left():
    assert remaining("a", outline=Outline()) == ""


@given(st.text("abcde"), st.text("abcdze"))
def test_before_the_finale_every_other_card_is_offered_once(played, skipped):
    assert sorted(remaining(played, skipped)) == sorted(set("abcdze") - {*played, *skipped})
