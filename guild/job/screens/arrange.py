"""The GM's panels: foes, time, rests, merchants and evenings."""

import json
from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Stack
from games.engine.view_context import ViewContext
from guild.fifth_edition.combat.stored import knows_numbers
from guild.fifth_edition.model import Sheet
from guild.job.rules.moves.fight import SetInitiative
from guild.job.rules.moves.resting import TakeRest, previews
from guild.job.rules.state import Job
from guild.job.screens.board import Board
from guild.job.screens.scene_cards import fight_at_hand

TIME_PANEL = Panel("job-time", "Pass time", (Leaf("job-time-form", "guild/job/arrange.html:time"),))
_REST_HEAD = Leaf("job-rest-rule", "guild/job/arrange.html:rest_head")
_REST_FORM = (("data-tap", json.dumps({"op": TakeRest.op, "args": {}})), ("data-close", ""))


class ListedFighter(NamedTuple):
    key: str
    name: str
    initiative: int
    # 0 for a character.
    foes: int
    hidden: bool
    # This GM keeps it, and so may hide it.
    kept: bool


class FoeListView(NamedTuple):
    fighters: tuple[ListedFighter, ...]
    may_set_initiative: bool


class RestRow(NamedTuple):
    character: int
    name: str
    hours: int
    # What each length of rest would do.
    short: str
    long: str


class MerchantView(NamedTuple):
    rate: int | None
    guild_rate: int


class EveningView(NamedTuple):
    number: int
    note: str
    ended: bool


def foes_panel(board: Board, context: ViewContext) -> Panel:
    return Panel("job-foes", "Foes and initiative", (), deferred=partial(_foes, board, context))


def _foes(board: Board, context: ViewContext) -> tuple[Leaf, ...]:
    job, reader, fighters = board.job, context.viewer.reader, []
    for each in board.known_to(reader):
        foes = [job.foes[key] for key in each.keys if key in job.foes]
        kept = bool(foes) and all(knows_numbers(foe, reader) for foe in foes)
        listed = ListedFighter(each.key, each.name, each.initiative, len(foes), each.hidden, kept)
        fighters.append(listed)
    view = FoeListView(tuple(fighters), SetInitiative.why_not(job, context.viewer) is None)
    return (
        Leaf("job-add-foes", "guild/job/add_foes.html:forms", context.base),
        *fight_at_hand("job-foes-gauge", board, context),
        Leaf("job-foe-list", "guild/job/add_foes.html:listed", view),
    )


def rest_panel(board: Board, viewer: Viewer) -> Panel:
    return Panel("job-rest", "Rest", (), "tent", partial(_rest_form, board, viewer))


def _rest_form(board: Board, viewer: Viewer) -> tuple[Stack, ...]:
    rows = (_rest_row(n, each.sheet) for n, each in board.characters.items() if each.in_play)
    why_not = TakeRest.why_not(board.job, viewer)
    foot = Leaf("job-rest-foot", "guild/job/arrange.html:rest_foot", why_not)
    return (Stack("job-rest-form", (_REST_HEAD, *rows, foot), "column snug", "form", _REST_FORM),)


@memoised
def _rest_row(number: int, sheet: Sheet) -> Leaf:
    row = RestRow(number, sheet.name, sheet.race.rest_hours, *previews(sheet))
    return Leaf(f"c{number}-rest_row", "guild/job/arrange.html:rest_row", row)


def about_regions(job: Job) -> tuple[Leaf, ...]:
    """The GM's part of the panel about the job."""
    merchant = MerchantView(job.merchant_rate, job.gold_rate)
    evening = EveningView(job.evening, job.left_off.get(job.evening, ""), job.between_evenings)
    return (
        Leaf("job-merchant", "guild/job/arrange.html:merchant", merchant),
        Leaf("job-evening", "guild/job/arrange.html:evening", evening),
    )
