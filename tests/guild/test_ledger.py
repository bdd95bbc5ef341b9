from tests.support.sitting import Sitting


def test_a_new_guild_has_its_members_and_no_money(db):
    facts = Sitting("guild", "The Guild", "Sam", "Mara").snapshot.campaign
    assert ([member.seat for member in facts.members], facts.balances) == ([1, 2], {})
