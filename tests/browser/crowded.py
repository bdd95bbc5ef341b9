"""Tables with more to say than a TV has room for. Each evening yields the moments to look at."""

import json
from itertools import cycle, islice
from typing import NamedTuple

from games.table.actions.script import Script
from guild import demo as guild_demo
from tests.games.stories.running import Running, card

GM = "Sam"
NAMES = (
    *("Mara", "Bartholomew Featherstonehaugh-Cholmondel", "Priya", "Lou", "Gus", "Maximiliana"),
    *("Ines", "Oluwaseun Adeyemi-Clarke", "Jo", "Wolfgang", "Xiomara", "Tom"),
)
PROSE = (
    "The ferryman would not take coin, so we paid him in gossip, and by the far bank he knew "
    "more of our business than we did. Nobody has slept well since."
)


class Moment(NamedTuple):
    name: str
    # Words that the screen must show, because a text that it left out would not be clipped.
    words: tuple[str, ...] = ()
    page: str = ""


def long(length, last):
    """Prose of about this length, whose last word is given."""
    words = " ".join(islice(cycle(PROSE.split()), length))[: length - len(last) - 1]
    return f"{words.rpartition(' ')[0]} {last}"


def chatter(table, players):
    for name in players:
        table.tap(name, "tools.send", text="Is it my turn?")
    table.tap(players[1], "tools.send", text=long(300, "over."))


def ez(players):
    table = Script("ez", long(40, "Table"), GM, *players)
    yield table
    table.tap(GM, "ez.choose", premise="heist")
    yield Moment("premise")
    table.tap(GM, "ez.start")
    for name in players:
        table.tap(name, "ez.answer", question="1.0", answer=long(40, name[:6]))
        table.tap(name, "ez.answer", question="1.1", answer=long(120, "locks."))
        table.tap(name, "ez.answer", question="1.2", answer=long(300, "answered."))
    yield Moment("answers", ("locks.", "answered."))
    table.tap(GM, "ez.begin")
    table.tap(GM, "ez.reveal")
    for goal in ("first.", "second.", "third."):
        table.tap(GM, "ez.rule_out", goal=long(300, goal), groundwork=2)
    challenge = table.tap(GM, "ez.open", actor=table.seat(players[1]), goal=long(300, "goal."))
    chatter(table, players)
    yield Moment("ruled-out", ("first.", "second.", "third.", "goal.", "over."))
    table.tap(GM, "ez.roll", challenge=challenge, faces=[6])
    for number in range(12):
        table.tap(GM, "tools.start_clock", name=long(40, f"clock{number}"), segments=6)
    table.tap(GM, "tools.roll", text="100d6 the mob")
    yield Moment("clocks", ("clock11", "mob"))
    yield Moment("dice", page="dice/")
    table.tap(GM, "ez.end")
    yield Moment("end")


def zero(players):
    table = Script("zero", "The Drowned Abbey", GM, *players)
    yield table
    sheet = {"agility": 3, "mind": 2, "might": 2, "first": "Burglar", "second": "Born Liar"}
    cast = [table.tap(name, "zero.create", name=long(40, name[:6]), **sheet) for name in players]
    table.tap(GM, "zero.add_lore", kind="place", name="Low Minster", text=long(1500, "lore."))
    yield Moment("opening", ("lore.",))
    table.tap(GM, "zero.new_scene", scene=1, title=long(300, "scene."))
    table.tap(GM, "zero.summon", name=long(40, "Boss"), hits=9)
    table.tap(players[1], "zero.roll", after=cast[1], trait="agility", faces=[2, 2, 1])
    chatter(table, players)
    yield Moment("scene", ("scene.", "Boss", "over."))
    exercise = table.tap(GM, "zero.start_exercise", kind="wheel")
    for name in players:
        story = f"{long(700, 'then.')}\n\n{long(790, 'story.')}"
        table.tap(name, "zero.write", exercise=exercise, text=story, done=True)
    table.tap(GM, "zero.close_exercise", exercise=exercise)
    table.tap(GM, "zero.tell", tale=next(iter(table.snapshot.game.state.tales)))
    yield Moment("story", ("story.",))
    table.tap(GM, "zero.set_ending", ending=True)
    for name, character in zip(players, cast, strict=True):
        epilogue = long(1000, f"epilogue{character}.")
        table.tap(name, "zero.epilogue", character=character, epilogue=epilogue)
    table.tap(GM, "zero.end")
    epilogues = tuple(f"epilogue{character}." for character in cast)
    yield Moment("epilogues", epilogues)
    yield Moment("world", page="world/")


def campaign(players):
    table = Script("guild", "The Crooked Lantern", GM, *players)
    yield table
    yield Moment("charter")
    table.tap(GM, "guild.deal")
    yield Moment("draft")
    guild_demo.draft(table)
    yield Moment("downtime")
    guild_demo.brief(
        table, long(40, "Job"), 3, client=long(40, "Dean"), summary=long(1500, "brief.")
    )
    responsibilities = [
        responsibility.name
        for each in guild_demo.adventure(table).party
        for responsibility in each.responsibilities
    ]
    yield Moment("responsibilities", ("brief.", *responsibilities))
    guild_demo.depart(table)
    first, second, *_, last = guild_demo.party(table)
    gm = guild_demo.gm(table)
    table.tap(gm, "job.add_foes", name=long(36, "verger"), hp=13, count=6)
    table.tap(gm, "job.add_foes", monster="monster:kobold", count=13)
    table.tap(gm, "job.add_foes", monster="monster:adult-red-dragon")
    table.tap(gm, "job.start_fight")
    table.tap(gm, "job.stress", everyone=True, tier="major")
    yield Moment("job", ("verger",))
    *foes, dragon = sorted(table.snapshot.game.state.foes)
    table.tap(gm, "job.set_foe_condition", foe=foes[0], condition="restrained", on=True)
    table.tap(gm, "job.act", by=[dragon], option="action/fire-breath", targets=foes[2:10])
    yield Moment("fight", ("Restrained", "Kobold 4"))
    call = table.tap(gm, "job.call", test="perception", dc=12)
    table.tap(gm, "job.roll_the_rest", call=call)
    yield Moment("tally", ("DC 12",))
    guild_demo.find(table, first, "Silver censer", 250)
    guild_demo.kill(table, last, long(300, "goodbye."))
    guild_demo.come_home(table)
    guild_demo.fail(table, second)
    yield Moment("debriefing")
    guild_demo.pay(table)
    yield Moment("payout", tuple(each.name for each in guild_demo.party(table)))
    yield Moment("payslips", page="payslips/")
    yield Moment("rosters", page="roster/")
    yield Moment("ledger", page="ledger/")
    yield Moment("headquarters", page="headquarters/")
    yield Moment("memorial", ("goodbye.",), "headquarters/?tab=memorial")
    # The rest hardly grow with the table.
    if len(players) == 3:
        for page in ("charter", "draft", "neighbourhood"):
            yield Moment(f"{page}-page", page=f"{page}/")
        yield Moment("character", page=f"character/?n={first.number}")
        for tab in ("charts", "adventures"):
            yield Moment(tab, page=f"ledger/?tab={tab}")


def scenes(game):
    running = Running.demo(game)
    yield running.table
    wordy = {
        "title": long(300, "title."),
        "aloud": f"{long(1990, 'pause.')}\n\n{long(2000, 'end.')}",
    }
    usual = {"aloud": long(400, "said.")}
    picture = {"picture": "plan:manor"}
    cards = {"long": wordy, "usual": usual, "long-picture": wordy | picture}
    cards["usual-picture"] = usual | picture
    running.prepare([card(name, **fields) for name, fields in cards.items()])
    running.table.tap(running.gm, "pictures.put_away")
    for name, fields in cards.items():
        running.start(name)
        yield Moment(name, ("title.", "pause.", "end.") if "title" in fields else ("said.",))
        running.table.tap(running.players[0], "tools.roll", text=f"8d6 {long(100, 'luck')}")
        yield Moment(f"{name}-result", ("luck", "title." if "title" in fields else name))


def play(game, players, with_picture=False):
    """For a process beside the server: print each moment, and wait while it is looked at.

    With no number of players, it is the game's demo, going through scenes.
    """
    games = {"ez": ez, "zero": zero, "guild": campaign}
    evening = games[game](NAMES[:players]) if players else scenes(game)
    table = next(evening)
    screen = f"/screen/{table.snapshot.table.screen_key}/"
    for moment in evening:
        if with_picture and moment.page:
            continue
        if with_picture:
            table.tap(guild_demo.gm(table), "pictures.show", picture="plan:manor")
        print(json.dumps([moment.name, screen + moment.page, moment.words]), flush=True)
        input()
