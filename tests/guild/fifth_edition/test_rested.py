"""A payout skips the long rest only of those for whom it would change nothing."""

import pytest

from guild.fifth_edition import rests
from guild.fifth_edition.model import Counter, Sheet, Wound
from guild.fifth_edition.numbers import Numbers


@pytest.fixture
def rested(guild):
    return guild.roster("Tom")[0].sheet


def worn(sheet):
    """With each number and flag changed in turn, and with each thing that can be spent."""
    for name in Sheet.model_fields:
        if isinstance(value := getattr(sheet, name), int):
            yield {name: not value if isinstance(value, bool) else value + 1}
    key, item = next(iter(sheet.items.items()))
    yield from (
        {"hp": 0},
        {"burnout": "d6"},
        {"snapped": (20,)},
        {"conditions": {"prone": True}},
        {"slots_used": {"1": 1}},
        {"hit_dice_used": {"d8": 1}},
        {"counters": {"1": Counter.model_construct(name="Luck", most=3, used=1, recharge="long")}},
        {"wounds": {"1": Wound.model_construct(place="arm")}},
        {"wounds": {"1": Wound(place="arm", roll_due=True)}},
        {"items": {key: item.model_copy(update={"used": {"item:wand": 1}})}},
        {"used": {"feature:fighter.second-wind": 1}},
    )


def test_nobody_whom_a_rest_would_change_counts_as_rested(rested):
    assert rests.is_rested(Numbers(rested))
    changed = 0
    for change in worn(rested):
        sheet = rested.model_copy(update=change)
        rests.long_rest(after := sheet.model_copy(deep=True))
        changed += after != sheet
        assert after == sheet or not rests.is_rested(Numbers(sheet)), change
    assert changed >= 14
