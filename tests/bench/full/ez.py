"""Every question answered, every clue that one adventure holds, and everyone in every vote."""

from itertools import cycle

from games import limits
from games.ez.rules.premises import COSTS, MOST_QUESTIONS
from games.ez.rules.scenes import MOST_CLUES
from games.ez.rules.state import NAME
from games.ez.rules.story import MOST_GOALS, MOST_GROUNDWORK
from games.ez.rules.tokens import MOST_BY_HAND
from games.ez.rules.wording import written
from games.stories.rules.outline import MOST_SCENES
from tests.bench.full import words
from tests.bench.full.table import (
    TOOLS_OPEN,
    change_adventure,
    furnish,
    gm,
    players,
    seated,
    shelve,
    tool_taps,
)

ROUTINE = ("ez.open", "ez.spend", "ez.roll", "ez.vote")
HOARDERS = limits.SEATS
ELSEWHERE = TOOLS_OPEN


def _fields():
    told = {"title": words.name(), "genre": words.name()}
    told |= {"setting": words.story(), "premise": words.story()}
    told |= {"alone": words.lines(MOST_QUESTIONS), "together": words.lines(MOST_QUESTIONS)}
    return {"told": told, "secret": {"problem": words.story(), "notes": words.story()}}


def _card_fields():
    challenges = [{"goal": words.line(), "costs": words.lines(COSTS)} for _ in range(6)]
    return {"challenges": challenges, "clue": words.line()}


def _reveal_clues(table):
    """It takes two adventures' worth, so each card's clue is rewritten once it is out."""
    key = table.snapshot.game.state.saved_as[table.snapshot.table.party.chair]
    for at in range(MOST_CLUES):
        card = str(at % MOST_SCENES + 1)
        table.tap(gm(table), "ez.reveal_clue", card=card)
        if at < MOST_SCENES:
            table.tap(
                gm(table), "stories.write", key=key, at=f"scenes/{card}/clue", value=words.line()
            )


def prepare(hoarders):
    table = seated("ez")
    chair = gm(table)
    table.tap(chair, "ez.choose", premise=shelve(table, _fields, _card_fields), own=True)
    table.tap(chair, "ez.start")
    for name in players(table).values():
        for question in written(table.snapshot.game.state.premise):
            answer = words.name() if question == NAME else words.line()
            table.tap(name, "ez.answer", question=question, answer=answer)
    table.tap(chair, "ez.begin")
    table.tap(chair, "ez.reveal")
    for seat in players(table):
        table.tap(chair, "ez.set_tokens", holder=seat, tokens=MOST_BY_HAND)
    for _ in range(MOST_GOALS):
        table.tap(chair, "ez.rule_out", goal=words.line(), groundwork=MOST_GROUNDWORK)
    _reveal_clues(table)
    table.tap(chair, "ez.new_scene", scene=1, card="1")
    furnish(table, hoarders)
    return table


def lap(table):
    chair, names, state = gm(table), players(table), table.snapshot.game.state
    seats = list(names)
    yield chair, "ez.open", {"actor": seats[0], "goal": words.line()}
    challenge = {"challenge": table.snapshot.game.state.challenge.number}
    for name, stake in zip(names.values(), cycle((1, -1))):
        yield name, "ez.spend", challenge | {"stake": stake}
    yield chair, "ez.roll", challenge
    yield chair, "ez.call_vote", {"first": seats[::2], "second": seats[1::2]}
    vote = {"vote": table.snapshot.game.state.vote.number}
    for seat, name in names.items():
        yield name, "ez.vote", vote | {"side": seat % 2}
    yield chair, "ez.count", vote
    yield names[seats[0]], "ez.answer", {"question": "2.0", "answer": words.line()}
    yield chair, "ez.clear_goal", {"goal": min(state.goals)}
    yield chair, "ez.rule_out", {"goal": words.line(), "groundwork": MOST_GROUNDWORK}
    scene = state.storyline.stage.place + 1
    yield chair, "ez.new_scene", {"scene": scene, "card": str(scene % 2 + 1)}
    yield chair, "table.undo", {"entry": table.snapshot.game.state.storyline.stage.number}
    yield from change_adventure(table)
    yield from tool_taps(table)
