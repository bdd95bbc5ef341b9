"""Full rosters of level 20 characters with full packs, and a job from posting to withdrawal."""

from games import limits
from guild import KEY
from guild import demo as guild_demo
from guild.adventure.actions.responsibilities import MOST_EACH
from guild.adventure.rules.responsibilities import MOST_CARDS
from guild.fifth_edition.counters import MOST_COUNTERS
from guild.fifth_edition.growth import TOP_LEVEL
from guild.fifth_edition.inventory import MOST_STACKS
from guild.fifth_edition.srd import ABILITIES
from guild.headquarters.actions.motions import MOST_MOTIONS
from guild.roster.actions.paper import MOST_ON_A_ROSTER
from tests.bench.fireball import CALLINGS
from tests.bench.full import words
from tests.bench.full.table import (
    FEW,
    TOOLS_OPEN,
    everyone,
    furnish,
    gm,
    players,
    seated,
    tool_taps,
)

ROUTINE = ("guild.send", "guild.pack", "guild.describe", "hq.side", "hq.gift")
HOARDERS = limits.SEATS
ELSEWHERE = (
    *TOOLS_OPEN,
    "roster/",
    "headquarters/",
    "ledger/",
    "character/?n=1",
    "?panel=hq-older",
)
SPELLS = "Fireball, Magic Missile, Shield, Cure Wounds, Bless, Fire Bolt, Haste, Hold Person"


def _paper(calling):
    gear = ["Longsword", "Shortbow", "Arrows", *(words.name() for _ in range(MOST_STACKS - 3))]
    return {
        "name": words.name(),
        "race": "Human",
        "classes": {"1": {"name": calling, "level": TOP_LEVEL}},
        "scores": dict.fromkeys(ABILITIES, 18),
        "max_hp": 999,
        "spells": SPELLS,
        "counters": "\n".join(f"{words.text(30)} (9)" for _ in range(MOST_COUNTERS)),
        "carried": "\n".join(gear),
        "extra_slots": 99,
        "background": words.name(),
    } | {field: words.story() for field in ("personality", "story", "notes")}


def found(hoarders):
    """A hoarder has a full roster, and everyone else one character."""
    table = seated(KEY)
    chair = gm(table)
    table.tap(chair, "guild.catch_up")
    for at, name in enumerate(everyone(table)):
        for _ in range(MOST_ON_A_ROSTER if at < hoarders else 1):
            table.tap(name, "guild.copy_in", paper=_paper(CALLINGS[at % 6]), tokens=50_000)
    table.tap(chair, "guild.caught_up", anyway=True)
    cards = [
        {"number": number, "name": words.name(), "paid_if": words.line(), "asks": words.text(200)}
        for number in range(1, MOST_CARDS + 1)
    ]
    table.tap(chair, "hq.deck", cards=cards)
    return table


def briefing():
    return {"title": words.name(), "client": words.name(), "summary": words.story(), "rating": 20}


def gather(table):
    job = {"adventure": guild_demo.adventure(table).number}
    rosters = guild_demo.guild_at(table).rosters
    for seat, name in players(table).items():
        yield name, "guild.send", job | {"character": rosters[seat][0].number}
    yield gm(table), "guild.deal_duties", job


def duty(table, character):
    job = {"adventure": guild_demo.adventure(table).number, "character": character.number}
    return job | {"name": words.name(), "paid_if": words.line(), "bonus": 1}


def load_with_duties(table):
    for character in guild_demo.party(table):
        for _ in range(MOST_EACH - 1):
            table.tap(gm(table), "guild.write_duty", **duty(table, character))


def prepare(hoarders):
    table = found(hoarders)
    for _ in range(MOST_MOTIONS):
        table.tap(everyone(table)[1], "hq.dispute", question=words.line())
    furnish(table, FEW)
    return table


def lap(table):
    chair, names = gm(table), players(table)
    for seat, name in list(names.items())[:3]:
        guild = guild_demo.guild_at(table)
        own = guild.rosters[seat][0]
        who, (key, item) = {"character": own.number}, next(iter(own.sheet.items.items()))
        yield name, "guild.describe", who | {"notes": words.story()}
        place = "carried" if item.place == "home" else "home"
        yield name, "guild.pack", who | {"item": key, "place": place}
        yield name, "hq.gift", who | {"to": 1, "amount": 1}
    motion = guild.motions[-1].number
    yield name, "hq.side", {"motion": motion, "agrees": True}
    yield chair, "hq.withdraw", {"motion": motion}
    yield name, "hq.dispute", {"question": words.line()}
    yield chair, "guild.post", {"gm": table.seat(chair), "briefing": briefing()}
    yield from gather(table)
    job = {"adventure": guild_demo.adventure(table).number}
    yield chair, "guild.write_duty", duty(table, guild_demo.party(table)[0])
    yield from tool_taps(table)
    yield chair, "guild.withdraw", job
