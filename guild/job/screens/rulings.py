"""The GM's panel for one character."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from games.engine.regions import Leaf, Panel, Region
from guild.job.rules.moves.dying import death_save_error, legend_error
from guild.job.screens import by_hand, checks, field, health, loot, pack, pad
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.sheet.screens.pack import Gauge
from guild.sheet.screens.parts import Harm


class ControlsView(NamedTuple):
    character: int
    name: str
    # The player whose screen they are on, if any.
    seat: int | None
    base: str
    in_play: bool
    excused: bool
    may_roll_death_save: bool
    may_invoke_legend: bool


class InflictView(NamedTuple):
    character: int
    harm: Harm
    burnout: Gauge | None


def panel(board: Board, character: Character, base: str) -> Panel:
    regions = partial(_regions, board, character, base)
    return Panel(f"job-character-{character.number}", character.name, (), deferred=regions)


def _regions(board: Board, character: Character, base: str) -> tuple[Region, ...]:
    number, member = character.number, character.member
    # Whoever is on no player's screen is played from here.
    seated = any(each.seat == member.seat for each in board.party.players)
    attended = seated and board.played[member.seat] is character
    controls = ControlsView(
        number,
        character.name,
        member.seat if attended else None,
        base,
        character.in_play,
        member.excused,
        death_save_error(member.sheet) is None,
        legend_error(board.job, member) is None,
    )
    burnout = character.magic.burnout if character.magic else None
    inflict = InflictView(number, character.harm, burnout)
    playing = character.in_play and (board.vitals[number].hp or member.excused)
    actions = _actions(board, str(number), attended) if playing else ()
    # On their turn, the panel is opened to act for them.
    first = board.has_turn(number)
    return (
        *(actions if first else ()),
        Leaf(f"c{number}-controls", "guild/job/rulings.html:controls", controls),
        *(_in_play(board, character) if character.in_play else ()),
        *(() if first else actions),
        *(_rolls(board, character, attended) if playing else ()),
        field.responsibilities(character),
        *(() if attended else field.front(character)),
        *health.ailments(number, character),
        Leaf(f"c{number}-inflict", "guild/job/rulings.html:inflict", inflict),
        *([loot.finding(number)] if attended else pack.regions(number, character)),
    )


def _in_play(board: Board, character: Character) -> Iterator[Region]:
    number, key = character.number, str(character.number)
    if patient := health.as_patient(number, character):
        yield Leaf(f"c{number}-bystander", "guild/job/rulings.html:bystander", patient)
    yield by_hand.effects(key, character.sheet)
    yield pad.aimed_at(board.job, key)


def _actions(board: Board, key: str, attended: bool) -> tuple[Region, ...]:
    """The rest of what an attended character can do is a tap away, on their own screen."""
    if not attended:
        return by_hand.actions(board, key)
    return by_hand.best_actions(board, key) if board.turn else ()


def _rolls(board: Board, character: Character, attended: bool) -> Iterator[Region]:
    number = character.number
    if not attended:
        own = checks.own_rolls(character)
        yield by_hand.folded(f"c{number}-rolls", "Checks and saves", own)
    first_aid = health.FirstAidView(number, board.patients)
    yield Leaf(f"c{number}-first_aid", "guild/job/health.html:first_aid", first_aid)
