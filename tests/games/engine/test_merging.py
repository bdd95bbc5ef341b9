"""Two people in one box: nobody's words are lost."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.merging import merged


@pytest.mark.parametrize(
    ("base", "typed", "stored", "result"),
    [
        ("The door", "The door opens", "The door", "The door opens"),
        ("The door", "The door", "The red door", "The red door"),
        ("The door", "The door opens", "The red door", "The red door opens"),
        ("A cat sat", "A dog sat", "A cat", "A dog"),
        ("", "Mine", "Theirs", "Mine Theirs"),
        ("Bob", "Rob", "Tom", "Rob Tom"),
        ("It ends.", "It ends. Badly.", "It ends. At sea.", "It ends. Badly. At sea."),
        # The same writer's earlier save, whose answer went to a tab that has closed.
        ("Once", "Once upon a time", "Once upon a", "Once upon a time"),
        ("猫が来た", "猫が来た。雨", "黒猫が来た", "黒猫が来た。雨"),
    ],
)
def test_each_side_keeps_its_changes(base, typed, stored, result):
    assert merged(base, typed, stored) == result


def test_two_steady_typists_each_keep_their_sentence_whole():
    sentences, stored = ("She kept the lantern lit.", "Nobody found his boots again!"), ""
    for at in range(0, 30, 4):
        for sentence in sentences:
            stored = merged(sentence[:at].strip(), sentence[: at + 4].strip(), stored)
    assert sorted(stored.split()) == sorted(" ".join(sentences).split())
    assert all(sentence in stored for sentence in sentences)


edits = st.lists(st.tuples(st.integers(0, 12), st.booleans()), max_size=5)


def edited(words, steps, mark):
    words = list(words)
    for number, (at, adds) in enumerate(steps):
        words[at : at + (not adds)] = [f"{mark}{number}"] * adds
    return words


@given(st.integers(0, 10), edits, edits)
def test_what_either_adds_stays_and_what_either_cuts_goes(length, mine, theirs):
    base = [f"w{n}" for n in range(length)]
    typed, stored = edited(base, mine, "mine"), edited(base, theirs, "theirs")
    result = merged(*map(" ".join, (base, typed, stored))).split()
    added, kept = {*typed, *stored} - {*base}, {*typed} & {*stored}
    assert added | kept <= set(result)
    assert set(result) <= {*typed, *stored}
