"""A party of 23, at level 20 and with full packs, against the most foes."""

from guild import demo as guild_demo
from guild.job.rules.moves.foes import MOST_FOES
from guild.job.rules.moves.packing import MOST_CONTAINERS
from tests.bench.full import guild, words
from tests.bench.full.table import (
    FEW,
    TOOLS_OPEN,
    change_adventure,
    furnish,
    gm,
    players,
    shelve,
    tool_taps,
)

ROUTINE = ("job.check", "job.act", "job.damage", "job.end_turn", "job.answer")
HOARDERS = FEW
ELSEWHERE = TOOLS_OPEN
MONSTERS = ("goblin", "hobgoblin", "bugbear", "ogre", "mage", "troll", "lich", "adult-red-dragon")


def _fields():
    return {"briefing": guild.briefing(), "notes": words.story()}


def _card_fields():
    return {"loot": [{"name": words.name(), "worth": 10} for _ in range(12)]}


def prepare(hoarders):
    """Only the party is in a job, so the rosters are left to the guild's table."""
    table = guild.found(hoarders=0)
    chair, key = gm(table), shelve(table, _fields, _card_fields)
    table.tap(chair, "guild.post_prepared", gm=table.seat(chair), key=key, own=True)
    for name, op, args in guild.gather(table):
        table.tap(name, op, **args)
    guild.load_with_duties(table)
    guild_demo.depart(table)
    table.tap(chair, "job.start_scene", scene=1, card="1")
    for _ in range(MOST_CONTAINERS):
        table.tap(chair, "job.set_container", name=words.name(), slots=9999)
    for at in range(MOST_FOES):
        monster = f"monster:{MONSTERS[at % len(MONSTERS)]}"
        table.tap(chair, "job.add_foes", monster=monster, name=words.name(), hp=9999)
    table.tap(chair, "job.start_fight")
    furnish(table, hoarders)
    return table


def lap(table):
    chair, names, job = gm(table), players(table), table.snapshot.game.state
    foes, party = sorted(job.foes), guild_demo.party(table)
    for member in party[:4]:
        name, who = names[member.seat], {"character": member.number}
        yield name, "job.check", who | {"test": "medicine"}
        attack = {"by": [str(member.number)], "option": "weapon:longsword", "targets": foes[:1]}
        yield name, "job.act", attack
        yield chair, "job.damage", {"characters": [member.number], "amount": 1}
        yield name, "job.write_notes", who | {"notes": words.story()}
        fight = table.snapshot.game.state.fight
        yield chair, "job.end_turn", {"turn": fight.turn, "round": fight.round}
    yield chair, "job.call", {"test": "save:dex", "dc": 13}
    call = {"call": table.snapshot.revision}
    for member in party[:4]:
        yield names[member.seat], "job.answer", call | {"character": member.number}
    yield chair, "job.roll_the_rest", call
    yield chair, "job.heal", {"everyone": True, "foes": foes, "amount": 5}
    yield chair, "job.stress", {"everyone": True, "tier": "minor"}
    yield chair, "job.relieve", {"everyone": True, "tier": "minor"}
    yield chair, "table.undo", {"entry": table.snapshot.revision}
    yield from change_adventure(table)
    yield from tool_taps(table)
