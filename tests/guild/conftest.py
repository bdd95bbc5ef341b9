import pytest

from tests.guild.cast import founded


@pytest.fixture
def guild(db):
    """After Session Zero, with two characters each."""
    return founded()
