"""The GM's screen: the whole party, and one pad for damage, healing and stress."""

import json
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Stack
from games.engine.view_context import ViewContext
from guild.fifth_edition.combat.stored import knows_numbers
from guild.job.rules.moves import evenings
from guild.job.rules.moves.fight import StartFight
from guild.job.rules.moves.harm import Damage
from guild.job.rules.state import knows_foe
from guild.job.screens import arrange, checks, loot, rulings
from guild.job.screens.board import Board, CardView
from guild.job.screens.health import STRESS_TIERS, TierRow

_PAD_FORM = (("data-tap", json.dumps({"op": Damage.op, "args": {}})), ("aria-label", "The party"))


class HitPoints(NamedTuple):
    now: int
    most: int


class FighterRow(NamedTuple):
    key: str
    name: str
    initiative: int
    standing: bool
    has_turn: bool
    is_foe: bool
    hidden: bool
    # Only for the GM who made the foe.
    hp: HitPoints | None


class PickView(NamedTuple):
    card: CardView
    base: str


class PadView(NamedTuple):
    # The damage of the party's latest attack, or 0.
    last_dealt: int
    tiers: tuple[TierRow, ...] = STRESS_TIERS


class TurnView(NamedTuple):
    key: str
    round: int
    whose: str


class DockView(NamedTuple):
    turn: TurnView | None
    may_start_fight: bool
    # The evening that is waiting to begin, or 0; and whether somebody has yet to consent to it.
    next_evening: int
    needs_consent: bool


def layout(board: Board, context: ViewContext) -> Layout:
    job, viewer = board.job, context.viewer
    fighters = _fighters(board, viewer.reader)
    cards = tuple(
        Leaf(f"pick-{card.character}", "guild/job/party.html:pick", PickView(card, context.base))
        for card in board.cards
    )
    _, dealt = max((m.dealt for m in job.members.values() if m.dealt), default=(0, 0))
    form = (
        Leaf("job-fighters", "guild/job/gm.html:fighters", fighters),
        Stack("job-party", cards, "party"),
        Leaf("job-pad", "guild/job/gm.html:pad", PadView(dealt)),
    )
    call = checks.call_view(job, job.call, viewer.reader) if job.call else None
    listed = tuple(
        arrange.ListedFighter(f.key, f.name, f.initiative, f.is_foe, f.hidden) for f in fighters
    )
    return Layout(
        stage=(*board.interval, Stack("job-form", form, "war-table", "form", _PAD_FORM)),
        cast=(Leaf("job-call", "guild/job/gm.html:call", call),) if call else (),
        dock=(Leaf("job-dock", "guild/job/gm.html:dock", _dock(board, viewer)),),
        side=() if call else context.result,
        panels=(
            checks.ask_panel(board.surroundings.in_play),
            arrange.foes_panel(job, viewer, listed),
            arrange.rest_panel(board, viewer),
            loot.panel(board.surroundings.in_play),
            *(rulings.panel(board, each, context.base) for each in board.characters.values()),
        ),
    )


def _fighters(board: Board, reader: int | None) -> tuple[FighterRow, ...]:
    """The foes that this GM knows of and, once the fight has started, the party."""
    rows = []
    for each in board.fighters:
        foe = board.job.foes.get(each.key)
        if knows_foe(foe, reader) if foe else board.turn:
            row = FighterRow(
                each.key,
                each.name,
                each.initiative,
                each.standing,
                has_turn=each is board.turn,
                is_foe=foe is not None,
                hidden=each.hidden,
                hp=HitPoints(foe.hp, foe.max_hp) if foe and knows_numbers(foe, reader) else None,
            )
            rows.append(row)
    return tuple(rows)


def _dock(board: Board, viewer: Viewer) -> DockView:
    job, turn = board.job, None
    if job.fight and board.turn:
        turn = TurnView(job.fight.turn, job.fight.round, board.turn.public_name)
    return DockView(
        turn,
        may_start_fight=StartFight.why_not(job, viewer) is None,
        next_evening=0 if evenings.BeginEvening.why_not(job, viewer) else job.evening + 1,
        needs_consent=bool(evenings.yet_to_consent(job, board.party)),
    )
