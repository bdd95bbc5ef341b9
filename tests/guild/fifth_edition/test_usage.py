import json
from fractions import Fraction

import pytest

from guild.fifth_edition import usage
from tests.cases.usage import answer
from tests.guild.fifth_edition.cast import showing
from tests.support.server import CHECKOUT

CASES = json.loads((CHECKOUT / "tests/cases" / "usage.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["input"]))
def test_the_usage_cases(case):
    assert answer(case["input"]) == case["expect"]


def expected_uses(kind, die):
    """Worked out from what every face really does, apart from `mean_uses`."""
    if die == "empty":
        return 0
    faces = range(1, (usage.sides(die) or 1) + 1)
    lower = [after for face in faces if (after := usage.use(kind, die, showing(face)).after) != die]
    return Fraction(len(faces), len(lower)) + expected_uses(kind, lower[0])


@pytest.mark.parametrize(
    ("die", "uses"), [("d4", 2), ("d6", 5), ("d8", 9), ("d10", 14), ("d12", 20), ("d20", 30)]
)
def test_mean_uses_per_die_and_one_more_for_the_last_shot(die, uses):
    for kind, mean in (("flask", uses), ("burnout", uses), ("ammunition", uses + 1)):
        assert expected_uses(kind, die) == usage.mean_uses(kind, die) == mean


@pytest.mark.parametrize(
    ("kind", "state", "face"),
    [("flask", "d6", 7), ("flask", "d6", 0), ("burnout", "empty", None), ("flask", "last-shot", 1)],
)
def test_an_impossible_use_is_refused(kind, state, face):
    assert answer({"kind": kind, "state": state, "face": face}) == {"refused": True}
