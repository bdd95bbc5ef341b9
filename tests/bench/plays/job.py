"""A fight for six in a prepared scene, on its map: shots, spells, flasks, checks and harm."""

from guild import demo as guild_demo
from guild.job import demo as job_demo
from guild.job.rules.state import order


def prepare():
    table = job_demo.set_out(scenes=True)
    gm = guild_demo.gm(table)
    for member in guild_demo.party(table):
        who = {"character": member.number}
        # Whatever the draft gave them, everyone can shoot, drink and cast.
        for name in ("Needles", "Blowgun", "Huge flask"):
            table.tap(gm, "job.find", **who, name=name)
        table.tap(gm, "job.set_supply", **who, item="flask", die="d12", liquid="Basic healing")
        table.tap(gm, "job.override", **who, key="slots:9", value=1)
    table.tap(gm, "job.start_scene", scene=1, card="passage")
    # It has too many hit points to fall, and is last in every round.
    table.tap(gm, "job.add_foes", monster="monster:ogre", hp=9999, bonus=-10, faces=[1])
    table.tap(gm, "job.start_fight")
    return table


def taps(table):
    gm = guild_demo.gm(table)
    *party, ogre = order(table.snapshot.game.state)
    turns = [(each.key, guild_demo.player(table, each.seat)) for each in party]
    round = 0
    while round := round + 1:
        for turn, name in turns:
            who = {"character": int(turn)}
            yield name, "job.check", who | {"test": "medicine", "ability": "dex"}
            # Each die is stepped down and later replenished, so that none runs out.
            yield name, "job.set_supply", who | {"item": "needles", "die": "d10"}
            yield name, "job.act", {"by": [turn], "option": "weapon:blowgun", "targets": [ogre.key]}
            yield name, "job.set_supply", who | {"item": "needles", "die": "d12"}
            yield gm, "job.damage", {"characters": [int(turn)], "amount": 2}
            yield name, "job.set_supply", who | {"item": "flask", "die": "d10"}
            yield name, "job.use", who | {"item": "flask"}
            yield name, "job.set_supply", who | {"item": "flask", "die": "d12"}
            yield name, "job.set_burnout", who | {"die": "d10"}
            yield name, "job.act", {"by": [turn], "option": "spell:another", "slot": "9"}
            yield gm, "job.set_burnout", who | {"die": "d12"}
            yield name, "job.set_slots", who | {"slot": "9", "left": 1}
            yield name, "job.end_turn", {"turn": turn, "round": round}
        yield gm, "job.end_turn", {"turn": ogre.key, "round": round}
        call = yield gm, "job.call", {"test": "save:dex", "dc": 13}
        for turn, name in turns:
            yield name, "job.answer", {"character": int(turn), "call": call}
        yield gm, "job.damage", {"everyone": True, "amount": 1}
        yield gm, "job.heal", {"everyone": True, "amount": 1}
        yield gm, "job.stress", {"everyone": True, "tier": "minor"}
        yield gm, "job.relieve", {"everyone": True, "tier": "minor"}
