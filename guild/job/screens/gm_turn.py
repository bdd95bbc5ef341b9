"""The middle of the GM's screen in a fight: whoever has the turn, and what they can do."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.regions import Leaf, Panel, Region
from guild.fifth_edition.combat.stored import knows_numbers
from guild.job.rules.state import Fighter, knows_foe
from guild.job.screens import by_hand, foes, latest, pad
from guild.job.screens.board import Board
from guild.job.screens.fighters import FoeView
from guild.job.screens.picker import picker
from guild.job.screens.prompts import death_save_due
from guild.sheet.screens.parts import Vitals

_FOES = "guild/job/gm_turn.html:foes"


class CharacterTurn(NamedTuple):
    round: int
    character: int
    vitals: Vitals
    player: str
    # Their player is connected, and so plays the turn.
    attended: bool
    death_save_due: bool


class FoesTurn(NamedTuple):
    round: int
    name: str
    # Those of them who are standing.
    foes: tuple[FoeView, ...] = ()
    # How many of them have taken their action.
    acted: int = 0


class ReminderView(NamedTuple):
    foe: FoeView
    hidden: bool


class Turn(NamedTuple):
    # Who it is and what they can do; and what can wait below any offers, such as a stat block.
    choices: tuple[Region, ...]
    reading: tuple[Region, ...] = ()
    panels: tuple[Panel, ...] = ()


def regions(board: Board, reader: int | None) -> Turn | None:
    turn, fight = board.turn, board.job.fight
    if turn is None or fight is None:
        return None
    if turn.seat is None:
        own = _foes_turn(board, turn, fight.round, reader)
    else:
        own = _characters_turn(board, int(turn.key), fight.round)
    return own._replace(
        choices=(*_bursts(board, reader), *_legends(board, turn, reader), *own.choices)
    )


def _kept(board: Board, reader: int | None, keys: list[str]) -> Iterator[ReminderView]:
    for key in keys:
        if (foe := board.foe(key, reader)).numbers:
            yield ReminderView(foe, board.job.foes[key].hidden)


def _legends(board: Board, turn: Fighter, reader: int | None) -> Iterator[Leaf]:
    """A legendary action comes at the end of somebody else's turn."""
    able = [k for k, e in board.foes.items() if e.numbers.legendary_left and k not in turn.keys]
    for view in _kept(board, reader, able):
        yield Leaf(f"legend-{view.foe.key}", "guild/job/gm_turn.html:legend", view)


def _bursts(board: Board, reader: int | None) -> Iterator[Leaf]:
    """For a foe that has lately fallen, until it has done what it does as it dies."""
    for view in _kept(board, reader, [k for k, each in board.foes.items() if each.numbers.burst]):
        key, lines = view.foe.key, latest.lines_since(board.job)
        blows = [e for e in lines if (e.on == key and e.damage) or (e.by == key and e.on != key)]
        if blows and blows[-1].on == key:
            yield Leaf(f"burst-{key}", "guild/job/gm_turn.html:burst", view)


def _characters_turn(board: Board, number: int, round: int) -> Turn:
    card = next(each for each in board.cards if each.character == number)
    due = death_save_due(board, number)
    view = CharacterTurn(round, number, card.vitals, card.player.name, card.online, due)
    head = Leaf("job-turn", "guild/job/gm_turn.html:character", view)
    if card.online or not card.vitals.hp:
        blows = tuple(board.blows.values())
        return Turn((head,), (Leaf("job-blows", "guild/job/latest.html:blows", blows),))
    choosing = picker(board, [str(number)])
    return Turn((head, *choosing.regions), panels=choosing.panels)


def _foes_turn(board: Board, turn: Fighter, round: int, reader: int | None) -> Turn:
    job = board.job
    if not knows_foe(job.foes[turn.key], reader):
        return Turn((Leaf("job-turn", _FOES, FoesTurn(round, turn.public_name)),))
    keys = [key for key in turn.keys if job.foes[key].hp] or [turn.key]
    own = [key for key in keys if knows_numbers(job.foes[key], reader)]
    # Those of a mob who act one by one drop out of its picker.
    fresh = [key for key in own if not job.foes[key].used.get("action")]
    shown = tuple(board.foe(key, reader) for key in keys)
    head = Leaf("job-turn", _FOES, FoesTurn(round, turn.name, shown, len(own) - len(fresh)))
    if own and (block := foes.stat_block("job-stat-block", job.foes[own[0]])):
        choosing = picker(board, fresh or own)
        made = Turn((head, *choosing.regions), block, choosing.panels)
    else:
        note = Leaf("job-unrun", "guild/job/gm_turn.html:unrun", bool(own))
        made = Turn((head, note, pad.for_the_party(job)))
    if not turn.hidden:
        return made
    whole = (*made.choices, *made.reading)
    cover = by_hand.covered(f"cover-{turn.key}", "A hidden foe’s turn", whole)
    return Turn((cover,), panels=made.panels)
