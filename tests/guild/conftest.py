import random

import pytest

from games.table.commit import applying
from tests.guild.cast import founded
from tests.guild.headquarters.hall import Hall


@pytest.fixture
def seeded_dice(monkeypatch):
    seeded = random.Random(0)
    monkeypatch.setattr(applying, "chance", lambda sides: seeded.randint(1, sides))
    return seeded


@pytest.fixture
def guild(db, seeded_dice):
    """After Session Zero, with two characters each."""
    return founded()


@pytest.fixture
def hall(db):
    return Hall()
