"""A party of six on the second evening of a prepared job, in the middle of a fight."""

from collections.abc import Collection
from itertools import product
from pathlib import Path

from games.engine.content import load
from games.stories.actions.shelving import Open
from games.table.actions.script import Script
from games.table.commit import gate
from guild import KEY
from guild import demo as guild_demo
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import CLASSES
from guild.job.rules.markers import pieces
from guild.job.rules.state import Job, order
from guild.noticeboard.rules import plans
from guild.noticeboard.rules.outline import JobOutline
from guild.noticeboard.rules.ready_made import ADVENTURES

MEMBERS = (*guild_demo.MEMBERS, "Gus", "Ines")
NAME = "The Second-Best Company"
CALLINGS = ("Rogue", "Cleric", "Wizard", "Fighter", "Barbarian", "Bard")
PREPARERS = ("Cleric", "Wizard")
GOBLIN_TO_HIT = 4
PLAN = "crypt"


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


def post(table: Script, scenes: bool) -> None:
    """The GM opens the job from a file and posts it; or else posts only its briefing."""
    written = load(Path(__file__).parent / "content" / "demo.toml", JobOutline)
    if not scenes:
        table.tap(guild_demo.gm(table), "guild.post", briefing=written.briefing.model_dump())
        return
    on_the_map = {"picture": plans.key(PLAN), "is_map": True}
    cards = (
        c.model_copy(update={**on_the_map, "area": plans.area(PLAN, c.id)}) for c in written.scenes
    )
    outline = written.model_copy(update={"scenes": tuple(cards)})
    info = table.snapshot.table
    gate.submit_as_system(info.id, Open(outline=outline))
    [key] = ADVENTURES.own(table.snapshot.keepsakes, info.party.chair)
    table.tap(guild_demo.gm(table), "guild.post_prepared", key=key, own=True)


def set_out(
    members: tuple[str, ...] = MEMBERS, callings: tuple[str, ...] = (), *, scenes: bool = False
) -> Script:
    """A level 3 party that has just left headquarters, unhurt. The first of them has a bow."""
    table = _found(members, callings) if callings else guild_demo.found(NAME, members)
    post(table, scenes)
    guild_demo.gather(table)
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
    table = set_out(callings=CALLINGS, scenes=True)
    gm, party = guild_demo.gm(table), guild_demo.party(table)
    _, scholar, hurt, *_ = party
    player = {each.number: guild_demo.player(table, each.seat) for each in party}

    _wise_up(table)
    table.tap(gm, "job.start_scene", scene=1, card="entrance")
    table.tap(gm, "job.set_container", name="The punt", slots=20)
    table.tap(player[hurt.number], "job.pay", character=hurt.number, what="Hiring a punt", amount=1)
    guild_demo.find(table, scholar, "Silver censer", 250)
    table.tap(gm, "job.stress", everyone=True, tier="major")
    table.tap(
        gm, "job.end_evening", note="At the foot of the steps. Something is pulling the rope."
    )
    table.tap(gm, "job.begin_evening", evening=2)

    table.tap(gm, "job.stress", characters=[scholar.number], amount=17)
    table.tap(gm, "job.start_scene", scene=2, card="hall")
    _place_markers(table)
    _fight(table)
    return table


def _wise_up(table: Script) -> None:
    """A caster who rolled badly would prepare too few spells to have those that the fight uses."""
    for each in guild_demo.party(table):
        facts = each.sheet.careers[0].facts
        ability = facts.casting_ability
        if facts.name in PREPARERS and ability and Numbers(each.sheet).modifiers[ability] < 0:
            gm = guild_demo.gm(table)
            table.tap(gm, "job.override", character=each.number, key=ability, value=10)


def _place_markers(table: Script) -> None:
    """The party by the door, and the foes across the room."""
    left, top, right, bottom = plans.area(PLAN, "hall")
    shown = table.snapshot.tools.state.showing
    everyone = pieces(_job(table), table.snapshot.table.party)
    for side, column in ((False, 0.22), (True, 0.62)):
        for at, piece in enumerate(each for each in everyone if each.foe == side):
            x = left + (right - left) * (column + at % 2 * 0.17)
            y = top + (bottom - top) * (0.28 + at // 2 * 0.22)
            table.tap(
                guild_demo.gm(table), "pictures.place", shown=shown, marker=piece.key, x=x, y=y
            )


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

    def act(by: str, option: str, targets: list[str], d20: int | None = None) -> None:
        faces = None if d20 is None else [d20, None]
        table.tap(
            player.get(by, gm), "job.act", by=[by], option=option, targets=targets, faces=faces
        )

    def end_turn() -> None:
        fight = _job(table).fight
        assert fight
        table.tap(player.get(fight.turn, gm), "job.end_turn", turn=fight.turn, round=fight.round)

    *goblins, bugbear, ghoul = sorted(_job(table).foes)
    table.tap(gm, "job.start_fight")
    places = {cleric: 21, rogue: 18, fighter: 14, wizard: 12, barbarian: 8, bard: 6}
    places |= {goblins[0]: 15, bugbear: 9, ghoul: 4}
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
