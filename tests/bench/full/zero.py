"""Every character and story that a game holds, a full chronicle, and all three exercises."""

from games.table.commit.keepsake_store import KEEPSAKES_AT_HAND
from games.zero.rules.characters import DESCRIPTION_LIMIT, MOST_CHARACTERS
from games.zero.rules.ending import EPILOGUE_LIMIT
from games.zero.rules.exercises import MOST_TALES
from games.zero.rules.fights import MOST_HITS
from games.zero.rules.magic import MOST_SPELLS
from games.zero.rules.scenes import MOST_PLAYED
from games.zero.rules.vitals import MOST_PERKS
from games.zero.rules.writing import PAPER_LIMIT
from tests.bench.full import words
from tests.bench.full.table import (
    FEW,
    TOOLS_OPEN,
    change_adventure,
    furnish,
    gm,
    players,
    seated,
    shelve,
    tool_taps,
)

ROUTINE = ("zero.prepare", "zero.roll", "zero.set_health", "zero.write")
HOARDERS = FEW
ELSEWHERE = (*TOOLS_OPEN, "world/", "?panel=zero-cast")


def _state(table):
    return table.snapshot.game.state


def _fields():
    stories = {field: words.story() for field in ("goal", "opponent", "notes", "won", "lost")}
    return stories | {"title": words.name(), "complications": words.lines(20)}


def _create(table, seat, name):
    old = _state(table).cast.get(seat)
    if old:
        table.tap(name, "zero.set_health", character=old.number, health=0)
        table.tap(name, "zero.last_words", character=old.number, words=words.line())
    sheet = {"name": words.name(), "first": words.name(), "second": words.name()}
    sheet |= {"agility": 2, "mind": 2, "might": 3, "description": words.text(DESCRIPTION_LIMIT)}
    made = table.tap(name, "zero.create", **sheet, follows=old.number if old else 0)
    table.tap(name, "zero.epilogue", character=made, epilogue=words.text(EPILOGUE_LIMIT))


def _write(table):
    exercise, names = _state(table).exercise, players(table)
    for paper in exercise.papers.values():
        args = {"exercise": exercise.number, "text": words.text(PAPER_LIMIT), "done": True}
        yield names[paper.scribe], "zero.write", args


def _exercise(table, kind):
    """All but its closing."""
    yield gm(table), "zero.start_exercise", {"kind": kind, "prompt": words.line()}
    yield from _write(table)
    if kind == "shuffle":
        yield gm(table), "zero.pass_slips", {"exercise": _state(table).exercise.number}
        yield from _write(table)


def _tell_stories(table):
    """There is room left for one more exercise, which each lap closes and then takes back."""
    while (room := MOST_TALES - len(players(table)) - len(_state(table).tales)) >= 2:
        kind = "shuffle" if room >= len(players(table)) else "grouping"
        for name, op, args in _exercise(table, kind):
            table.tap(name, op, **args)
        table.tap(gm(table), "zero.close_exercise", exercise=_state(table).exercise.number)
    for key in _state(table).tales:
        table.tap(gm(table), "zero.tell", tale=key)


def prepare(hoarders):
    table = seated("zero")
    chair, names = gm(table), players(table)
    key = shelve(table, _fields, lambda: {"complication": words.line()})
    table.tap(chair, "zero.choose_adventure", key=key, own=True)
    for _ in range(KEEPSAKES_AT_HAND):
        table.tap(chair, "zero.add_lore", kind="lore", name=words.name(), text=words.story())
    for seat, name in (list(names.items()) * 3)[:MOST_CHARACTERS]:
        _create(table, seat, name)
    for scene in range(1, MOST_PLAYED):
        table.tap(chair, "zero.new_scene", scene=scene, title=words.line(), aloud=words.story())
    table.tap(chair, "zero.new_scene", scene=MOST_PLAYED, card="1")
    for each in _state(table).cast.values():
        for _ in range(MOST_SPELLS):
            table.tap(chair, "zero.learn", character=each.number, name=words.name())
        for _ in range(MOST_PERKS):
            table.tap(chair, "zero.give_perk", character=each.number, label=words.name(), dice=1)
    table.tap(chair, "zero.summon", name=words.name(), hits=MOST_HITS)
    _tell_stories(table)
    furnish(table, hoarders)
    return table


def _undo(table):
    return gm(table), "table.undo", {"entry": table.snapshot.journal[0].number}


def lap(table):
    chair, names = gm(table), players(table)
    for seat, name in list(names.items())[:8]:
        state = _state(table)
        plan = {"after": state.after(seat), "trait": "might", "perks": list(state.cast[seat].perks)}
        yield name, "zero.prepare", plan
        yield name, "zero.roll", plan
        health = {"character": state.cast[seat].number, "health": state.cast[seat].health % 4 + 1}
        yield chair, "zero.set_health", health
    yield chair, "zero.contest", {"seats": list(names)[:2]}
    yield chair, "zero.call_off", {"contest": _state(table).contest.number}
    yield from _exercise(table, "wheel")
    number = {"exercise": _state(table).exercise.number}
    yield chair, "zero.close_exercise", number
    yield _undo(table)
    yield chair, "zero.abandon_exercise", number
    yield chair, "zero.start_exercise", {"kind": "shuffle"}
    yield chair, "zero.pass_slips", {"exercise": _state(table).exercise.number}
    yield chair, "zero.abandon_exercise", {"exercise": _state(table).exercise.number}
    yield chair, "zero.tell", {"tale": min(_state(table).tales)}
    yield chair, "zero.put_away", {}
    yield chair, "zero.add_lore", {"kind": "place", "name": words.name(), "text": words.story()}
    yield chair, "zero.new_scene", {"scene": _state(table).scene + 1, "card": "2"}
    yield _undo(table)
    yield chair, "zero.set_ending", {"ending": True}
    seat, name = next(iter(names.items()))
    epilogue = {
        "character": _state(table).cast[seat].number,
        "epilogue": words.text(EPILOGUE_LIMIT),
    }
    yield name, "zero.epilogue", epilogue
    yield chair, "zero.set_ending", {"ending": False}
    yield from change_adventure(table)
    yield from tool_taps(table)
