"""A player's screen: the field sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Panel
from games.engine.view_context import ViewContext
from guild.fifth_edition import checks
from guild.fifth_edition.usage import RESTED
from guild.job.rules.moves.evenings import Consent
from guild.job.rules.moves.harm import may_invoke
from guild.job.rules.state import Call
from guild.job.screens.board import Board
from guild.job.screens.character import STRESS_TIERS, CharacterRegions
from guild.sheet.screens.parts import Pool, Vitals

_NO_CHARACTER = Leaf("job-nobody", "guild/job/field.html:nobody")


class AnswerView(NamedTuple):
    character: int
    call: int
    name: str
    bonus: int
    why: str
    dc: int | None
    chance: int


class CampView(NamedTuple):
    character: int
    hit_dice: tuple[Pool, ...]
    stargazing: bool
    # There are wounds to roll for, or afflictions to shed.
    care: bool


def layout(board: Board, context: ViewContext) -> Layout:
    seat = context.viewer.seat
    me = None if seat is None else board.played.get(seat)
    if seat is None or me is None:
        stage = (*board.interval, _NO_CHARACTER, *board.order, *context.result)
        return Layout(stage, tuple(board.cast.values()))
    consent: tuple[Leaf, ...] = ()
    if Consent.why_not(board.job, context.viewer) is None:
        consent = (
            Leaf("job-consent", "guild/job/prompts.html:consent", board.job.consent.get(seat)),
        )
    prompts = tuple(_prompts(board, me))
    vitals = board.vitals[me.character]
    panels = (
        *context.once(
            ("job-panels", context.viewer), (me, context.base), lambda: me.panels(context.base)
        ),
        context.once(
            ("job-health", me.character),
            (me, vitals, board.patients),
            lambda: _health(board, me),
        ),
    )
    others = [
        each for each in board.figures.values() if each.member.seat == seat and each is not me
    ]
    panels += tuple(map(_left_behind, others))
    # Over a roll that is still to be made, a companion's result would read as its outcome.
    called = me.character in board.waiting
    result = () if called else context.result
    has_turn = board.turn is not None and board.turn.key == str(me.character)
    return Layout(
        stage=(
            *board.interval,
            me.pinned,
            *board.up_next,
            Leaf("job-vitals", "guild/sheet/parts.html:vitals", vitals),
            *me.front,
            # The same leaf as before a roster-mate took over, so that typing carries on.
            *(each.last_words for each in others if not each.view.vitals.in_play),
            *board.order,
        ),
        cast=tuple(leaf for number, leaf in board.cast.items() if number != me.character),
        dock=(*result, *consent, *prompts, me.tabs),
        panels=panels,
        my_turn=has_turn or called,
    )


def _left_behind(figure: CharacterRegions) -> Panel:
    """A player's earlier character, once a roster-mate has taken over their screen."""
    title = f"{figure.view.vitals.name}’s pack"
    return Panel(f"job-pack-{figure.character}", title, figure.pack, "skull")


def _health(board: Board, me: CharacterRegions) -> Panel:
    regions = (
        Leaf("job-meters", "guild/sheet/parts.html:meters", board.vitals[me.character]),
        me.leaf("health.html:first_aid", board.patients),
        me.leaf("health.html:pad", STRESS_TIERS),
        *me.health,
    )
    return Panel("job-health", "Health", regions)


def _prompts(board: Board, me: CharacterRegions) -> Iterator[Leaf]:
    job, member, view = board.job, me.member, me.view
    if member.excused:
        yield me.leaf("prompts.html:excused")
    if may_invoke(job, member):
        yield me.leaf("prompts.html:legend", job.legends)
    if view.vitals.death_saves is not None:
        yield me.leaf("prompts.html:death_save")
    if job.call and me.character in board.waiting:
        yield Leaf("job-answer", "guild/job/prompts.html:answer", _answer(job.call, me))
    if member.rest and view.vitals.in_play:
        yield from _camp(me, board.vitals[me.character])
    if job.fight and job.fight.turn == str(me.character):
        yield me.leaf("prompts.html:end_turn", job.fight.turn, job.fight.round)


def _camp(me: CharacterRegions, vitals: Vitals) -> Iterator[Leaf]:
    """What the rest just taken leaves to do, if anything."""
    member, sheet = me.member, me.member.sheet
    hit_dice = tuple(die for die in me.view.hit_dice if die.left and vitals.hp < vitals.max_hp)
    stargazing = member.rest == "short" and member.observatory_rests > 0 and sheet.burnout != RESTED
    curable = bool(sheet.afflictions) and not sheet.cure_tried
    care = member.rest == "long" and (curable or any(w.roll_due for w in sheet.wounds.values()))
    if hit_dice or stargazing or care:
        camp = CampView(me.character, hit_dice, stargazing, care)
        yield Leaf("job-camp", "guild/job/prompts.html:camp", camp)


def _answer(call: Call, me: CharacterRegions) -> AnswerView:
    bonus = checks.bonus(me.numbers, call.test)
    lean = checks.leaning(me.numbers, call.test, call.edge)
    dc = call.dc if call.keeper is None else None
    chance = checks.percent(bonus, dc, lean.edge) if dc else 0
    return AnswerView(me.character, call.number, call.test.name, bonus, lean.why, dc, chance)
