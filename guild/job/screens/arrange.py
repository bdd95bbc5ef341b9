"""The GM's panels: foes, rests, merchants and evenings."""

import json
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel, Stack
from guild.fifth_edition.model import Sheet
from guild.job.rules.moves.fight import SetInitiative
from guild.job.rules.moves.resting import TakeRest, previews
from guild.job.rules.state import Job
from guild.job.screens.board import Board

_ADD_FOES = Leaf("job-add-foes", "guild/job/arrange.html:add_foes")
_REST_HEAD = Leaf("job-rest-head", "guild/job/arrange.html:rest_head")
_REST_FORM = (("data-tap", json.dumps({"op": TakeRest.op, "args": {}})), ("data-close", ""))


class ListedFighter(NamedTuple):
    key: str
    name: str
    initiative: int
    is_foe: bool
    hidden: bool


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


def foes_panel(job: Job, viewer: Viewer, fighters: tuple[ListedFighter, ...]) -> Panel:
    view = FoeListView(fighters, SetInitiative.why_not(job, viewer) is None)
    listed = Leaf("job-foe-list", "guild/job/arrange.html:foe_list", view)
    return Panel("job-foes", "Foes and initiative", (_ADD_FOES, listed))


def rest_panel(board: Board, viewer: Viewer) -> Panel:
    rows = (_rest_row(n, each.unequipped) for n, each in board.characters.items() if each.in_play)
    why_not = TakeRest.why_not(board.job, viewer)
    foot = Leaf("job-rest-foot", "guild/job/arrange.html:rest_foot", why_not)
    form = Stack("job-rest-form", (_REST_HEAD, *rows, foot), "column snug", "form", _REST_FORM)
    return Panel("job-rest", "Rest", (form,), "tent")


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
