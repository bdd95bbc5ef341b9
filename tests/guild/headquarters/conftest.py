import pytest

from tests.guild.headquarters.hall import Hall


@pytest.fixture
def hall(db):
    return Hall()
