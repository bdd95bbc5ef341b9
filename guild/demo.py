"""A guild with some history, and a debriefing that is ready to pay.

Each step plays one part of a campaign, whoever is in the chair and whatever the dice do.
"""

from collections.abc import Iterable
from typing import Any

from games.table.actions.script import Script
from guild import KEY
from guild.adventure.selectors.preview import preview
from guild.campaign.selectors.state import AdventureState, CharacterState, GuildState, guild_of
from guild.headquarters.rules.prices import list_price

MEMBERS = ("Sam", "Mara", "Tom", "Priya", "Lou")


def guild_at(table: Script) -> GuildState:
    return guild_of(table.snapshot)


def adventure(table: Script) -> AdventureState:
    current = guild_at(table).adventure
    if current is None:
        raise LookupError("No job has been posted.")
    return current


def player(table: Script, seat: int) -> str:
    return table.snapshot.table.party.name(seat)


def gm(table: Script) -> str:
    return player(table, table.snapshot.table.party.chair)


def party(table: Script) -> list[CharacterState]:
    return [guild_at(table).characters[outing.character] for outing in adventure(table).party]


def as_gm(table: Script, op: str, **args: Any) -> int:
    """Send one of the GM's commands about the current adventure."""
    return table.tap(gm(table), f"guild.{op}", adventure=adventure(table).number, **args)


def draft(table: Script) -> None:
    """Fill every roster, each player taking the rookie with the best rolls."""
    while any(map(guild_at(table).room, table.snapshot.table.party.seated)):
        if not guild_at(table).drafting:
            table.tap(gm(table), "guild.deal")
        while (now := guild_at(table).draft) and (turn := now.state.turn):
            _, best = max((sum(sheet.rolled.values()), at) for at, sheet in now.pool.items())
            who, picks = player(table, turn.seat), len(now.state.picks)
            table.tap(who, "guild.pick", draft=now.number, turn=picks, rookie=best)
            rookie = guild_at(table).rosters[turn.seat][-1]
            table.tap(who, "guild.name", character=rookie.number, name=rookie.name)


def found(name: str = "The Crooked Lantern", members: Iterable[str] = MEMBERS) -> Script:
    """A guild that has had its Session Zero."""
    table = Script(KEY, name, *members)
    draft(table)
    return table


def brief(table: Script, title: str = "", rating: int = 1, **details: Any) -> None:
    """Whoever is due posts a job, and the party gathers."""
    seats = guild_at(table).waiting(table.snapshot.table.party)
    briefing = {"title": title, "rating": rating, **details}
    table.tap(player(table, seats[0]), "guild.post", briefing=briefing)
    gather(table)


def gather(table: Script) -> None:
    """Everyone but the GM sends their most seasoned character, who is readied to leave."""
    seats = guild_at(table).waiting(table.snapshot.table.party)
    for seat in (each for each in seats if each != adventure(table).gm):
        best = max(guild_at(table).rosters[seat], key=lambda each: each.sheet.level)
        number = adventure(table).number
        table.tap(player(table, seat), "guild.send", adventure=number, character=best.number)
    as_gm(table, "deal_duties")
    as_gm(table, "advance")


def depart(table: Script) -> None:
    as_gm(table, "depart")


def find(table: Script, finder: CharacterState, name: str, gold: int) -> None:
    table.tap(gm(table), "job.find", character=finder.number, name=name, worth=gold)


def kill(table: Script, victim: CharacterState, last_words: str = "") -> None:
    table.tap(gm(table), "job.set_fate", character=victim.number, fate="dead")
    if last_words:
        speaker = player(table, victim.seat)
        table.tap(speaker, "job.last_words", character=victim.number, words=last_words)


def come_home(table: Script) -> None:
    as_gm(table, "return")


def fail(table: Script, slacker: CharacterState) -> None:
    outing = adventure(table).outing(slacker.number)
    for responsibility in outing.responsibilities if outing else ():
        as_gm(table, "judge", responsibility=responsibility.number, done=False)


def pay(table: Script) -> None:
    as_gm(table, "pay_out", preview=preview(guild_at(table), adventure(table)).fingerprint)


def past_job(
    table: Script,
    title: str,
    rating: int,
    loot: tuple[str, int],
    last_words: str = "",
    **details: Any,
) -> None:
    """A whole adventure, up to its debriefing. With `last_words`, somebody dies saying them."""
    brief(table, title, rating, **details)
    depart(table)
    first, second, *_, last = party(table)
    find(table, first, *loot)
    if last_words:
        kill(table, last, last_words)
    come_home(table)
    fail(table, second)


def build(table: Script, upgrade: str) -> None:
    motion = table.tap(gm(table), "hq.propose", upgrade=upgrade)
    for person in table.snapshot.table.party.players:
        table.tap(person.name, "hq.side", motion=motion, agrees=True)
    table.tap(gm(table), "hq.build", upgrade=upgrade)


def train(table: Script) -> None:
    """Everyone who can afford their next level buys it."""
    now = guild_at(table)
    for each in now.living(table.snapshot.table.party):
        level = each.sheet.level + 1
        in_reach = level <= now.house.benefits.level_cap
        if in_reach and list_price(now.house, level) <= now.tokens(each.number):
            table.tap(player(table, each.seat), "hq.level", character=each.number, level=level)


def downtime(table: Script) -> None:
    pay(table)
    draft(table)


def history() -> Script:
    """Three adventures, with their downtime."""
    table = found()
    past_job(table, "Rats in the Reliquary", 1, ("Silver censer", 250), client="Sister Oddny")
    downtime(table)
    build(table, "taproom-1")
    train(table)
    past_job(
        table,
        "The Toll Troll’s Audit",
        2,
        ("Unpaid tolls", 420),
        "Tell the Guild I kept the receipts.",
        client="The Bridge Commission",
    )
    downtime(table)
    build(table, "memorial-1")
    train(table)
    past_job(table, "A Wedding to Prevent", 3, ("The dowry", 500), client="Both families")
    downtime(table)
    build(table, "workshop-1")
    train(table)
    return table


def make() -> Script:
    table = history()
    past_job(
        table,
        "The Bell Under Mirewater",
        3,
        ("The bell’s golden clapper", 640),
        "It’s only ankle deep.",
        client="The Dean of Mirewater",
        summary="A drowned chapel has started ringing its bell at night. Make it stop.",
    )
    return table
