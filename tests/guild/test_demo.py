from config.demos import guild


def test_the_demo_is_a_debriefing_that_can_be_paid(db):
    table = guild.make()
    assert guild.facts(table).phase == "debriefing"
    guild.pay(table)
    assert guild.facts(table).house.reputation == 9
