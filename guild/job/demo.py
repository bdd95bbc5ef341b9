"""A party of six on the second evening of a job, in the middle of a fight."""

from collections.abc import Collection
from itertools import product

from games.table.actions.script import Script
from guild import KEY
from guild import demo as guild_demo
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import CLASSES
from guild.job.rules.state import Job, order

MEMBERS = (*guild_demo.MEMBERS, "Gus", "Ines")
NAME = "The Second-Best Company"
CALLINGS = ("Rogue", "Cleric", "Wizard", "Fighter", "Barbarian", "Bard")
GOBLIN_TO_HIT = 4


def _weigh(table: Script, callings: Collection[str]) -> None:
    """Only these classes apply to the guild."""
    rows = ({"kind": "class", "name": name, "weight": int(name in callings)} for name in CLASSES)
    table.tap(guild_demo.gm(table), "hq.weigh", rows=dict(enumerate(rows)))


def _found(members: tuple[str, ...], callings: tuple[str, ...]) -> Script:
    """A draft is random, so each player in turn joins and drafts when only their class applies."""
    table = Script(KEY, NAME, members[0])
    for name, calling in zip(members[1:], callings, strict=True):
        table.join(name)
        _weigh(table, [calling])
        guild_demo.draft(table)
    _weigh(table, CLASSES)
    return table


def set_out(members: tuple[str, ...] = MEMBERS, callings: tuple[str, ...] = ()) -> Script:
    """A level 3 party that has just left headquarters, unhurt. The first of them has a bow."""
    table = _found(members, callings) if callings else guild_demo.found(NAME, members)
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
    table = set_out(callings=CALLINGS)
    gm, party = guild_demo.gm(table), guild_demo.party(table)
    _, scholar, hurt, *_ = party
    player = {each.number: guild_demo.player(table, each.seat) for each in party}

    table.tap(gm, "job.set_container", name="The punt", slots=20)
    table.tap(player[hurt.number], "job.pay", character=hurt.number, what="Hiring a punt", amount=1)
    guild_demo.find(table, scholar, "Silver censer", 250)
    table.tap(gm, "job.stress", everyone=True, tier="major")
    table.tap(gm, "job.end_evening", note="At the belfry door. Something is pulling the rope.")
    table.tap(gm, "job.begin_evening", evening=2)

    table.tap(gm, "job.stress", characters=[scholar.number], amount=17)
    _fight(table)
    return table


def _job(table: Script) -> Job:
    game = table.snapshot.game
    if game is None or not isinstance(game.state, Job):
        raise LookupError("The party has not set out.")
    return game.state


def _fight(table: Script) -> None:
    """Into its second round. The d20s are given, so that it always comes to the same moment."""
    gm, party = (
        guild_demo.gm(table),
        {each.sheet.careers[0].facts.name: each for each in guild_demo.party(table)},
    )
    rogue, cleric, wizard, fighter, barbarian, bard = (str(party[name].number) for name in CALLINGS)
    player = {str(each.number): guild_demo.player(table, each.seat) for each in party.values()}

    def add(monster: str, count: int, d20: int, hidden: bool = False) -> list[str]:
        before = set(_job(table).foes)
        table.tap(gm, "job.add_foes", monster=monster, count=count, hidden=hidden, faces=[d20])
        return sorted(_job(table).foes.keys() - before)

    def act(by: str, option: str, targets: list[str], d20: int | None = None) -> None:
        faces = None if d20 is None else [d20, None]
        table.tap(
            player.get(by, gm), "job.act", by=[by], option=option, targets=targets, faces=faces
        )

    def end_turn() -> None:
        fight = _job(table).fight
        assert fight
        table.tap(player.get(fight.turn, gm), "job.end_turn", turn=fight.turn, round=fight.round)

    goblins, [bugbear] = add("monster:goblin", 4, 13), add("monster:bugbear", 1, 7)
    add("monster:ghoul", 1, 2, hidden=True)
    table.tap(gm, "job.start_fight")
    places = {cleric: 21, rogue: 18, fighter: 14, wizard: 12, barbarian: 8, bard: 6}
    for key, initiative in places.items():
        table.tap(gm, "job.set_initiative", fighter=key, initiative=initiative)
    table.tap(gm, "job.damage", foes=[bugbear], amount=14, type="slashing")
    table.tap(gm, "job.damage", foes=goblins[-1:], amount=4, type="fire")
    table.tap(gm, "job.damage", characters=[int(barbarian)], amount=7)
    for _ in order(_job(table)):
        end_turn()
    act(cleric, "spell:bless", [rogue, fighter, barbarian])
    end_turn()
    act(rogue, "weapon:shortbow", [bugbear], 17)
    end_turn()
    # It only just hits, so the wizard is offered Shield.
    armour = Numbers(_job(table).members[int(wizard)].sheet).armour_class
    act(goblins[0], "action/scimitar", [wizard], armour - GOBLIN_TO_HIT)
    end_turn()
