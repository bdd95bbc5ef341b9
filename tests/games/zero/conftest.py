import pytest

from tests.games.zero.evening import Evening


@pytest.fixture
def empty(db):
    """A new table. Sam is the GM; Mara, Tom and Priya have no characters yet."""
    return Evening("zero", "The Test Table", "Sam", "Mara", "Tom", "Priya")


@pytest.fixture
def game(empty):
    """The first scene. Wren, Odo and Vesna each have Agility 3, Mind 2 and Might 2."""
    return empty.begin()
