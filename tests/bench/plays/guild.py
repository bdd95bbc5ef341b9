"""Whole adventures, from the posting to the payout, with the GM changing each time."""

from itertools import count, cycle

from django.db import transaction

from guild import demo as guild_demo
from guild.adventure.actions.party import from_the_left
from guild.adventure.rules.debriefing import fingerprint
from guild.adventure.rules.payout import Claim, Payee, pay_out
from guild.headquarters.rules.plan import FACILITIES

# Below a table's own path.
PAGES = (
    "",
    "roster/",
    "character/?n=1",
    "draft/",
    "briefing/",
    "payslips/",
    "payslips/?adventure=1",
    "charter/",
    "headquarters/",
    "neighbourhood/",
    "spend/?n=1",
    "ledger/",
    "ledger/?character=1",
    "chronicle/",
)


def prepare():
    return guild_demo.found(members=(*guild_demo.MEMBERS, "Gus"))


def _within_reach(upgrade, house, points):
    return upgrade.points <= points and upgrade.needs in ("", *house.built)


@transaction.atomic
def build(adventures):
    """A guild in downtime, with a death on every third job and its earnings spent."""
    table = guild_demo.found()
    for number in range(1, adventures + 1):
        run_errand(table, number)
    return table


def run_errand(table, number):
    last_words = "Mind the step." if number % 3 == 0 else ""
    rating = min(20, 1 + number // 4)
    guild_demo.past_job(table, f"Errand {number}", rating, ("A casket", 200 * rating), last_words)
    guild_demo.downtime(table)
    house, points = guild_demo.guild_at(table).house, guild_demo.guild_at(table).points
    wanted = filter(None, map(house.next_tier, FACILITIES))
    if upgrade := next((each for each in wanted if _within_reach(each, house, points)), None):
        guild_demo.build(table, upgrade.key)
        guild_demo.draft(table)
    guild_demo.train(table)


def taps(table):
    campaign, party = guild_demo.guild_at(table), table.snapshot.table.party
    rate, cards = campaign.pay.at(1), campaign.responsibilities.cards
    for number, seat in zip(count(campaign.adventures + 1), cycle(campaign.waiting(party))):
        gm, job = party.name(seat), {"adventure": number}
        going = [campaign.rosters[player][0] for player in from_the_left(party, seat)]
        yield gm, "guild.post", {"briefing": {"title": f"Errand {number} of {campaign.id}"}}
        for each in going:
            yield party.name(each.seat), "guild.send", job | {"character": each.number}
        payees = []
        for each, card in zip(going, cards, strict=False):
            entry = yield gm, "guild.assign", job | {"character": each.number, "card": card.number}
            claim = Claim(card.name, card.pays(rate.bonus), done=each is not going[-1])
            payees.append(Payee(each.number, each.seat, (claim,)))
        for op in ("guild.advance", "guild.depart", "guild.return"):
            yield gm, op, job
        last_responsibility = entry + 1
        yield gm, "guild.judge", job | {"responsibility": last_responsibility, "done": False}
        yield party.name(going[-1].seat), "guild.object", job | {"about": last_responsibility}
        payout = pay_out(payees, rate.wage, loot=0, points=1)
        yield gm, "guild.pay_out", job | {"preview": fingerprint(number, 0, payout, None, ())}
