"""The reactions and riders that a viewer's creatures could still add to a recent roll."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.people import Viewer
from games.engine.regions import Leaf
from guild.fifth_edition.combat import paying, reactions
from guild.fifth_edition.combat.stored import Offer
from guild.job.rules.moves.acting import commands
from guild.job.rules.state import knows_foe
from guild.job.screens import ways
from guild.job.screens.board import Board
from guild.job.screens.repertoire import Doer, doer_of
from guild.job.screens.ways import Variant

# For each creature. More would push the rest of a phone's screen out of reach.
_MOST = 3


class OfferRow(NamedTuple):
    entry: int
    line: str
    option: str
    name: str
    # What it answers; empty where that is the same as for the row above.
    answers: str
    cost: str
    choice: str
    variants: tuple[Variant, ...]
    note: str
    look_up: str


class OffersView(NamedTuple):
    by: str
    # Named only on a screen that acts for several creatures.
    name: str
    latest: int
    rows: tuple[OfferRow, ...]


def _is_mine(board: Board, viewer: Viewer, key: str) -> bool:
    """The GM is offered the foes', and those of characters whose players are not connected."""
    job = board.job
    if not commands(job, viewer, key):
        return False
    return not viewer.is_gm or key in job.foes or job.members[int(key)].seat not in board.online


def _answers(board: Board, viewer: Viewer, entry: int, offer: Offer) -> str:
    resolution, foes = board.job.recent[entry], board.job.foes
    line = next((each for each in resolution.lines if each.id == offer.line), None)
    if line is None or (line.on in foes and not knows_foe(foes[line.on], viewer.reader)):
        return ""
    return line.text or (line.working if line.on == line.by == offer.by else "")


@memoised
def _terms(by: str, key: str, doer: Doer) -> OfferRow | None:
    """A row but for what it answers. None if the option cannot be used now."""
    option = doer.option(key)
    if option is None:
        return None
    # Taking one goes back to before its roll, so being felled by that roll is no obstacle.
    creature = doer.creature
    spent = option.time == "reaction" and paying.time_spent(creature, option)
    if spent or (creature.able and paying.obstacle(creature, option)):
        return None
    way = ways.way(doer, option)
    cost = way.cost if way.choice != "slot" else ""
    terms = " · ".join(filter(None, ("Reaction" * (option.time == "reaction"), cost)))
    name = reactions.title(option)
    return OfferRow(0, "", key, name, "", terms, way.choice, way.variants, way.text, way.look_up)


def _rows(board: Board, viewer: Viewer, by: str, doer: Doer) -> tuple[OfferRow, ...]:
    rows: list[OfferRow] = []
    for entry, offer in board.offers[by]:
        if len(rows) < _MOST and (row := _terms(by, offer.option, doer)):
            repeats = rows and (rows[-1].entry, rows[-1].line) == (entry, offer.line)
            answers = "" if repeats else _answers(board, viewer, entry, offer)
            rows.append(row._replace(entry=entry, line=offer.line, answers=answers))
    return tuple(rows)


def offers(board: Board, viewer: Viewer) -> list[Leaf]:
    views = []
    for key in board.offers if viewer.is_gm else board.offered_to.get(viewer.seat, ()):
        if _is_mine(board, viewer, key):
            doer = doer_of(board, key)
            if own := _rows(board, viewer, key, doer):
                views.append(OffersView(key, doer.creature.name * viewer.is_gm, own[0].entry, own))
    views.sort(key=lambda view: -view.latest)
    return [Leaf(f"offers-{view.by}", "guild/job/offers.html:offers", view) for view in views]
