import pytest
from django.db import IntegrityError

from config.demos import guild as steps
from guild.models import Balance, Posting, Transfer


@pytest.fixture
def payout(guild):
    guild.debrief()
    steps.pay(guild)
    return Posting.objects.get(kind="payout")


@pytest.mark.parametrize(
    ("source", "target", "amount"),
    [("treasury", "purse:1", 0), ("purse:1", "purse:1", 1), ("purse:1", "points", 1)],
)
def test_the_database_refuses_an_empty_circular_or_converting_transfer(
    payout, source, target, amount
):
    with pytest.raises(IntegrityError):
        Transfer.objects.create(posting=payout, source=source, target=target, amount=amount)


def test_the_database_refuses_a_debt(payout):
    with pytest.raises(IntegrityError):
        Balance.objects.filter(account="points").update(amount=-1)


def test_the_database_refuses_a_second_posting_with_the_same_key(payout):
    payout.pk, payout.number = None, 99
    with pytest.raises(IntegrityError):
        payout.save()
