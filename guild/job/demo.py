"""A party of six on the second evening of a job, in the middle of a fight."""

from itertools import product

from games.table.actions.script import Script
from guild import demo as guild_demo

MEMBERS = (*guild_demo.MEMBERS, "Gus", "Ines")


def set_out(members: tuple[str, ...] = MEMBERS) -> Script:
    """A level 3 party that has just left headquarters, unhurt. The first of them has a bow."""
    table = guild_demo.found("The Second-Best Company", members)
    guild_demo.brief(
        table,
        "The Bell Under Mirewater",
        3,
        client="The Dean of Mirewater",
        summary="A drowned chapel has started ringing its bell at night. Make it stop.",
    )
    party = guild_demo.party(table)
    # A generous advance pays for training before they leave.
    guild_demo.as_gm(table, "advance", amounts={each.number: 13 for each in party})
    for each, level in product(party, (2, 3)):
        table.tap(
            guild_demo.player(table, each.seat), "hq.level", character=each.number, level=level
        )
    guild_demo.depart(table)
    archer = guild_demo.party(table)[0]
    for base in ("shortbow", "arrows"):
        if base not in archer.sheet.items:
            table.tap(guild_demo.gm(table), "job.find", character=archer.number, name=base)
        table.tap(
            guild_demo.gm(table), "job.move_item", character=archer.number, item=base, to="carried"
        )
    return table


def make() -> Script:
    table = set_out()
    gm, party = guild_demo.gm(table), guild_demo.party(table)
    archer, scholar, hurt, *_ = party
    player = {each.number: guild_demo.player(table, each.seat) for each in party}

    table.tap(gm, "job.set_container", name="The punt", slots=20)
    table.tap(player[hurt.number], "job.pay", character=hurt.number, what="Hiring a punt", amount=1)
    guild_demo.find(table, scholar, "Silver censer", 250)
    table.tap(gm, "job.stress", everyone=True, tier="major")
    table.tap(gm, "job.end_evening", note="At the belfry door. Something is pulling the rope.")
    table.tap(gm, "job.begin_evening", evening=2)

    table.tap(gm, "job.stress", characters=[scholar.number], amount=17)
    table.tap(gm, "job.add_foes", name="Drowned verger", hp=13, count=2)
    table.tap(gm, "job.add_foes", name="The Ringer", hp=45, bonus=2, hidden=True)
    table.tap(gm, "job.start_fight")
    table.tap(gm, "job.damage", characters=[archer.number, hurt.number], amount=7)
    table.tap(player[archer.number], "job.act", by=[str(archer.number)], option="weapon:shortbow")
    return table
