"""The middle of the GM's screen in a fight: whoever has the turn, and what they can do."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import ViewContext
from guild.fifth_edition.combat.stored import knows_numbers
from guild.job.rules.moves.dying import death_save_error
from guild.job.rules.state import Fighter, knows_foe
from guild.job.screens import foes, latest, pad
from guild.job.screens.board import Board
from guild.job.screens.fighters import FoeView
from guild.job.screens.picker import picker
from guild.sheet.screens.parts import Vitals

_COVER = Leaf("job-turn-cover", "guild/job/gm_turn.html:cover")


class CharacterTurn(NamedTuple):
    round: int
    character: int
    vitals: Vitals
    player: str
    # Their player is connected, and so plays the turn.
    attended: bool
    may_roll_death_save: bool


class FoesTurn(NamedTuple):
    round: int
    name: str
    # Those of them who are standing.
    foes: tuple[FoeView, ...] = ()


class LegendView(NamedTuple):
    foe: FoeView
    hidden: bool


def layout(board: Board, context: ViewContext) -> Layout:
    """Its stage and its panels, which are empty outside a fight."""
    turn, fight = board.turn, board.job.fight
    if turn is None or fight is None:
        return Layout()
    if turn.seat is None:
        own = _foes_turn(board, turn, fight.round, context.viewer.reader)
    else:
        own = _characters_turn(board, int(turn.key), fight.round)
    return own._replace(stage=(*_legends(board, turn, context.viewer.reader), *own.stage))


def _legends(board: Board, turn: Fighter, reader: int | None) -> Iterator[Leaf]:
    """A legendary action comes at the end of somebody else's turn."""
    for key, stored in sorted(board.job.foes.items()):
        foe = board.foe(key, reader)
        if foe.numbers and foe.numbers.legendary_left and key not in turn.keys:
            view = LegendView(foe, stored.hidden)
            yield Leaf(f"legend-{key}", "guild/job/gm_turn.html:legend", view)


def _characters_turn(board: Board, number: int, round: int) -> Layout:
    card = next(each for each in board.cards if each.character == number)
    dying = death_save_error(board.job.members[number].sheet) is None
    view = CharacterTurn(round, number, card.vitals, card.player.name, card.online, dying)
    head = Leaf("job-turn", "guild/job/gm_turn.html:character", view)
    if card.online or not card.vitals.hp:
        blows = tuple(latest.blows(board.job).values())
        return Layout(stage=(head, Leaf("job-blows", "guild/job/latest.html:blows", blows)))
    choosing = picker(board, [str(number)])
    return Layout(stage=(head, *choosing.regions), panels=choosing.panels)


def _foes_turn(board: Board, turn: Fighter, round: int, reader: int | None) -> Layout:
    job = board.job
    if not knows_foe(job.foes[turn.key], reader):
        view = FoesTurn(round, turn.public_name)
        return Layout(stage=(Leaf("job-turn", "guild/job/gm_turn.html:foes", view),))
    keys = [key for key in turn.keys if job.foes[key].hp] or turn.keys[:1]
    view = FoesTurn(round, turn.name, tuple(board.foe(key, reader) for key in keys))
    stage: tuple[Region, ...] = (Leaf("job-turn", "guild/job/gm_turn.html:foes", view),)
    own = [key for key in keys if knows_numbers(job.foes[key], reader)]
    block = foes.stat_block(f"stat-block-{turn.key}", job.foes[own[0]]) if own else ()
    if not block:
        note = Leaf("job-unrun", "guild/job/gm_turn.html:unrun", bool(own))
        return Layout(stage=_covered(turn, (*stage, note, pad.for_the_party(job))))
    choosing = picker(board, own)
    stage += (*choosing.regions, *block)
    return Layout(stage=_covered(turn, stage), panels=choosing.panels)


def _covered(turn: Fighter, regions: tuple[Region, ...]) -> tuple[Region, ...]:
    """Other people can see this screen."""
    if not turn.hidden:
        return regions
    body = Stack("job-turn-covered", regions, "column snug")
    return (Stack(f"cover-{turn.key}", (Stack("job-turn-summary", (_COVER,), "", "summary"), body), "card secret", "details"),)
