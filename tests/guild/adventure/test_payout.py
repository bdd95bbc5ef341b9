from hypothesis import given
from hypothesis import strategies as st

from guild.adventure.rules.payout import Claim, Payee, loot_bonus, pay_out
from guild.ledger.rules import accounts

claims = st.lists(st.builds(Claim, st.just("Point"), st.integers(0, 30), st.booleans()), max_size=3)


@st.composite
def parties(draw):
    party = []
    for seat in range(1, draw(st.integers(1, 6)) + 1):
        fate = draw(st.sampled_from(["alive", "dead", "retiring"]))
        heirs = tuple(100 * seat + n for n in range(draw(st.integers(0, 3))))
        savings, lost = draw(st.integers(0, 50)), draw(st.integers(0, 60))
        dead, retiring = fate == "dead", fate == "retiring"
        party.append(Payee(seat, seat, tuple(draw(claims)), dead, retiring, savings, lost, heirs))
    return party


def gains(*arguments, **options):
    return accounts.net(pay_out(*arguments, **options).movements)


@given(parties(), st.integers(0, 40), st.integers(0, 40))
def test_every_promised_token_is_paid_or_shown_as_kept(party, wage, loot):
    payout = pay_out(party, wage, loot)
    promised = wage * len(party) + loot + sum(c.bonus for each in party for c in each.claims)
    assert payout.tokens + payout.guild_keeps == promised


@given(parties(), st.integers(0, 40), st.integers(0, 40))
def test_the_dead_and_the_retired_are_left_with_nothing(party, wage, loot):
    net = gains(party, wage, loot)
    for each in party:
        left = each.savings + net[accounts.purse(each.character)]
        assert left == 0 if each.dead or each.retiring else left >= each.savings + wage


def test_seven_tokens_among_three_give_the_odd_one_to_the_first_listed():
    net = gains([Payee(n, n) for n in (1, 2, 3)], wage=0, loot=7)
    assert [net[accounts.purse(n)] for n in (1, 2, 3)] == [3, 2, 2]


def test_a_retiree_gets_no_presumption_of_duty():
    failed = (Claim("Point", 4, False),)
    net = gains([Payee(1, 1, failed, retiring=True, savings=2, heirs=(9,)), Payee(2, 2)], 3, 0)
    assert (net[accounts.purse(9)], net[accounts.purse(2)]) == (5, 7)


def test_loot_pays_a_token_for_each_full_hundred_gold_up_to_a_bonus_each():
    assert [loot_bonus(gold, 10, 2, 4) for gold in (99, 100, 799, 5000)] == [0, 1, 7, 8]
    assert loot_bonus(400, 15, 2, 4) == 6
