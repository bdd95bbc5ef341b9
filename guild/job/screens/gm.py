"""The GM's screen: the whole party, and one pad for damage, healing and stress."""

import json
from functools import partial
from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Panel, Region, Stack
from games.engine.view_context import ViewContext
from guild.job.rules.moves import evenings
from guild.job.rules.moves.foes import known_to
from guild.job.rules.moves.harm import Damage, may_invoke
from guild.job.rules.moves.resting import previews
from guild.job.screens.board import Board
from guild.job.screens.character import (
    ABILITY_NAMES,
    SKILL_NAMES,
    STRESS_TIERS,
    CharacterRegions,
    bodily,
)

_PAD_FORM = (("data-tap", json.dumps({"op": Damage.op, "args": {}})), ("aria-label", "The party"))


class FighterView(NamedTuple):
    key: str
    name: str
    initiative: int
    standing: bool
    has_turn: bool
    is_foe: bool
    hidden: bool
    # Now and at most, for the GM who made the foe.
    hp: tuple[int, int] | None


class DockView(NamedTuple):
    # The turn's key, its round and whose it is.
    turn: tuple[str, int, str] | None
    # The evening that is waiting to begin, and whether somebody has yet to consent to it.
    next_evening: int
    needs_consent: bool


class Controls(NamedTuple):
    character: int
    name: str
    seat: int | None
    base: str
    fate: str
    excused: bool
    dying: bool
    may_invoke: bool


def layout(board: Board, context: ViewContext) -> Layout:
    job, fighters = board.job, _fighters(board, context.viewer.reader)
    call = board.call(context.viewer.reader)
    cards = tuple(
        Leaf(f"pick-{card.character}", "guild/job/party.html:pick", (card, context.base))
        for card in board.cards
    )
    dealt = max((m.dealt for m in job.members.values() if m.dealt), default=(0, 0))[1]
    form = (
        Leaf("job-fighters", "guild/job/gm.html:fighters", fighters),
        Stack("job-party", cards, "party"),
        Leaf("job-pad", "guild/job/gm.html:pad", (dealt, STRESS_TIERS)),
    )
    called = (Leaf("job-call", "guild/job/gm.html:call", call),) if call else ()
    party = tuple((number, member.sheet.name) for number, member in job.active.items())
    asking = (party, ABILITY_NAMES, SKILL_NAMES, STRESS_TIERS)
    return Layout(
        stage=(*board.interval, Stack("job-form", form, "war-table", "form", _PAD_FORM)),
        cast=called,
        dock=(Leaf("job-dock", "guild/job/gm.html:dock", _dock(board)),),
        side=() if call else context.result,
        panels=(
            Panel(
                "job-ask",
                "Call for a roll",
                (Leaf("job-asking", "guild/job/checks.html:ask", asking),),
            ),
            Panel("job-foes", "Foes and initiative", _foes(board, fighters)),
            Panel("job-rest", "Rest", _rest(board, context), "tent"),
            *(_character(board, figure, context) for figure in board.figures.values()),
        ),
    )


def arrangements(board: Board) -> tuple[Region, ...]:
    """The GM's part of the panel about the job."""
    job = board.job
    note = job.left_off.get(job.evening, "")
    return (
        Leaf("job-merchant", "guild/job/arrange.html:merchant", (job.merchant_rate, job.gold_rate)),
        Leaf(
            "job-evening",
            "guild/job/arrange.html:evening",
            (job.evening, note, job.between_evenings),
        ),
    )


def _fighters(board: Board, reader: int | None) -> tuple[FighterView, ...]:
    found = []
    for each in board.fighters:
        foe = board.job.foes.get(each.key)
        if known_to(foe, reader) if foe else board.turn:
            hp = (foe.hp, foe.max_hp) if foe and foe.keeper == reader else None
            found.append(FighterView(*each[:4], each is board.turn, bool(foe), each.hidden, hp))
    return tuple(found)


def _dock(board: Board) -> DockView:
    job, turn = board.job, None
    if job.fight and board.turn:
        turn = (job.fight.turn, job.fight.round, board.turn.public_name)
    waiting = bool(evenings.yet_to_consent(job, board.party))
    return DockView(turn, job.evening + 1 if job.between_evenings else 0, waiting)


def _foes(board: Board, fighters: tuple[FighterView, ...]) -> tuple[Region, ...]:
    listed = tuple(each._replace(has_turn=False, hp=None) for each in fighters)
    return (
        Leaf("job-add-foes", "guild/job/arrange.html:add_foes"),
        Leaf("job-foe-list", "guild/job/arrange.html:foe_list", (listed, board.turn is not None)),
    )


def _rest(board: Board, context: ViewContext) -> tuple[Region, ...]:
    rows = tuple(
        context.once(("job-rest", number), bodily(figure.member.sheet), partial(_rest_row, figure))
        for number, figure in board.figures.items()
        if figure.view.vitals.in_play
    )
    head, foot = (
        Leaf(f"job-rest-{part}", f"guild/job/arrange.html:rest_{part}") for part in ("head", "foot")
    )
    form = (("data-tap", json.dumps({"op": "job.rest", "args": {}})), ("data-close", ""))
    return (Stack("job-rest-form", (head, *rows, foot), "column snug", "form", form),)


def _rest_row(figure: CharacterRegions) -> Leaf:
    sheet = figure.member.sheet
    return figure.leaf("arrange.html:rest_row", sheet.name, sheet.race.rest_hours, *previews(sheet))


def _character(board: Board, figure: CharacterRegions, context: ViewContext) -> Panel:
    member, view = figure.member, figure.view
    # Whoever is on no player's screen is played from here.
    attended = board.played[member.seat] is figure and member.seat in board.players
    controls = Controls(
        figure.character,
        view.vitals.name,
        member.seat if attended else None,
        context.base,
        member.sheet.fate,
        member.excused,
        view.vitals.death_saves is not None,
        may_invoke(board.job, member),
    )

    def build() -> Panel:
        burnout = view.magic.burnout if view.magic else None
        regions = (
            Leaf(f"c{figure.character}-controls", "guild/job/rulings.html:controls", controls),
            figure.pinned,
            *(() if attended else figure.front),
            *figure.health,
            figure.leaf("rulings.html:inflict", view.harm, burnout),
            *((figure.leaf("pack.html:find"),) if attended else figure.pack),
        )
        return Panel(f"job-character-{figure.character}", view.vitals.name, regions)

    return context.once(("job-character", figure.character), (figure, controls), build)
