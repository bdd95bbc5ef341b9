from guild import demo


def arrange(hall, service):
    return hall.buy("arrange", service=service)


def test_what_is_arranged_after_the_briefing_reaches_that_job_and_no_other(hall):
    hall.install("stables-3", "study-3", "herald-2", "memorial-2")
    hall.fund(200)
    assert "after the briefing" in hall.cannot_buy("arrange", service="mule")
    hall.brief()
    services = ("mule", "wagon", "recall", "answer", "charm", "observatory", "letter")
    assert [arrange(hall, each) for each in services] == [1, 8, 100, 1, 2, 3, 1]
    assert "already" in hall.refused("Tom", "hq.arrange", character=hall.toms, service="mule")
    assert "not in the party" in hall.refused(
        "Mara", "hq.arrange", character=hall.mate, service="charm"
    )
    hall.depart()
    job, brom = hall.state, hall.state.members[hall.brom]
    assert (job.containers, job.gold_rate, job.legend_rerolls) == ({"Mule": 20, "Wagon": 60}, 15, 1)
    assert {"Recall Circle", "One true answer", "Letter of introduction"} < {
        p.name for p in job.perks
    }
    assert (brom.charms, brom.observatory_rests, job.members[hall.toms].charms) == (1, 1, 0)
    hall.finish()
    hall.brief()
    hall.depart()
    assert (hall.state.containers, hall.state.perks) == ({}, ())


def test_a_loan_needs_the_gms_agreement_and_comes_back(hall):
    hall.install("vault-2")
    hall.brief()
    assert hall.buy("borrow", item="Flame Tongue") == 0
    motion = hall.campaign.motions[0].number
    assert "Only the GM" in hall.refused("Mara", "hq.lend", motion=motion)
    hall.tap("Sam", "hq.lend", motion=motion)
    assert hall.tokens == 0
    assert "lent all" in hall.refused("Tom", "hq.borrow", character=hall.toms, item="A wand")
    hall.install("vault-3")
    hall.tap("Sam", "hq.borrow", acting_for="Tom", character=hall.toms, item="A wand")
    hall.depart()
    carried = [item.name for item in hall.state.members[hall.brom].sheet.items.values()]
    assert "Flame Tongue (on loan)" in carried
    hall.finish()
    assert not any("Flame" in item.name for item in hall.sheet.items.values())


def test_a_charm_is_refunded_to_a_character_who_is_swapped_out(hall):
    hall.install("study-2")
    hall.fund(2)
    hall.brief()
    arrange(hall, "charm")
    hall.tap("Mara", "guild.send", adventure=1, character=hall.mate)
    for step in ("deal_duties", "advance"):
        hall.quietly(demo.as_gm, step)
    hall.depart()
    assert hall.tokens == 2


def test_a_guilds_own_perk_reaches_every_job(hall):
    hall.install("taproom-1")
    hall.tap(
        "Tom", "hq.terms", upgrade="taproom-1", name="The Tap", points=1, perk="A hip flask each."
    )
    hall.brief()
    hall.depart()
    assert [(perk.name, perk.text) for perk in hall.state.perks] == [
        ("The Tap", "A hip flask each.")
    ]
