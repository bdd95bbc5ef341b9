"""Tables with one of something left, and two taps that both want it."""

import json

from games.table.actions.script import Script
from guild import demo as guild_demo
from guild.adventure.selectors.preview import preview


def the_last_token():
    table = guild_demo.found(members=("Sam", "Mara"))
    guild_demo.brief(table)
    guild_demo.depart(table)
    (hero,) = guild_demo.party(table)
    everything = table.snapshot.game.state.member(hero.number).sheet.tokens_carried
    pay = {"character": hero.number, "amount": everything}
    who = guild_demo.player(table, hero.seat), guild_demo.gm(table)
    return table, [(name, "job.pay", pay | {"what": f"{name}’s bribe"}) for name in who]


def the_last_upgrade_points():
    table = _ready_to_pay()
    guild_demo.pay(table)
    campaign = guild_demo.guild_at(table)
    buildable = [each for each in campaign.house.plan.upgrades.values() if not each.needs]
    affordable = [
        each for each in buildable if campaign.points / 2 < each.points <= campaign.points
    ]
    taps = []
    for name, upgrade in zip(("Sam", "Mara"), affordable[:2], strict=True):
        motion = table.tap(name, "hq.propose", upgrade=upgrade.key)
        for voter in table.snapshot.table.party.ring:
            table.tap(voter.name, "hq.side", motion=motion, agrees=True)
        taps.append((name, "hq.build", {"upgrade": upgrade.key}))
    return table, taps


def one_rookie():
    table = Script("guild", "The Crooked Lantern", "Sam", "Mara")
    table.tap("Sam", "guild.deal")
    draft = guild_demo.guild_at(table).draft
    pick = {"draft": draft.number, "turn": 0, "rookie": next(iter(draft.pool))}
    return table, [(guild_demo.player(table, draft.state.turn.seat), "guild.pick", pick)] * 2


def one_payout():
    table = _ready_to_pay()
    job = guild_demo.adventure(table)
    pay = {"adventure": job.number, "preview": preview(guild_demo.guild_at(table), job).fingerprint}
    return table, [(guild_demo.gm(table), "guild.pay_out", pay)] * 2


def _ready_to_pay():
    table = guild_demo.found(members=("Sam", "Mara", "Tom", "Priya"))
    guild_demo.past_job(table, "Rats in the Reliquary", 1, ("Silver censer", 250))
    return table


def as_json(*contests):
    """Set each up, and give its taps with their senders' links."""
    described = {}
    for contest in contests:
        table, taps = globals()[contest]()
        keys = table.snapshot.table.keys
        described[contest] = [(f"/s/{keys[table.seat(name)]}", *tap) for name, *tap in taps]
    return json.dumps(described)
