"""A payout once it is paid: the ceremony, the printable payslips, and the way to reopen it."""

from collections.abc import Mapping
from typing import NamedTuple

from games.gate.catalogue import Page
from games.gate.snapshot import Snapshot
from games.rules.people import Viewer
from games.rules.refusal import Refusal
from games.rules.regions import Layout, Leaf, Region
from games.rules.sight import Sight
from guild.actions.paying import in_the_way
from guild.facts.loading import adventure_of
from guild.facts.shapes import AdventureFacts, facts_of
from guild.rules.debriefing import Paid
from guild.screens import debriefing, payslips
from guild.screens.headquarters.tabs import number_in

# The ceremony gives way to a draft or a proposal, or once this many more things have happened.
ENTRIES_OF_CEREMONY = 12


class Found(NamedTuple):
    adventure: AdventureFacts
    paid: Paid
    # What reopening would also reverse: each posting's number and reason. None if it cannot be.
    in_the_way: tuple[tuple[int, str], ...] | None


def ceremony(snapshot: Snapshot, sight: Sight) -> tuple[Region, ...]:
    """Straight after a payout, the shared screen plays it and each phone shows its own slips."""
    facts = facts_of(snapshot)
    adventure = facts.adventure
    if adventure is None or (paid := adventure.paid) is None:
        return ()
    latest = max([facts.draft.number if facts.draft else 0, *(m.number for m in facts.motions)])
    if latest > paid.entry or snapshot.revision - paid.entry > ENTRIES_OF_CEREMONY:
        return ()
    slips = payslips.slips(adventure, paid.payout, paid.names, sight.party)
    totals = payslips.totals(adventure, paid.payout)
    if sight.viewer.is_screen:
        view = (tuple(each for each in slips if each.fate), totals)
        return (Leaf(f"guild-ceremony-{paid.entry}", "guild/ceremony.html:ceremony", view),)
    own = [each for each in slips if each.seat == sight.viewer.seat]
    head = (sight.base, adventure.number, totals, sight.viewer.is_gm)
    return (
        Leaf("guild-paid", "guild/payslips.html:paid", head),
        *((debriefing.stack("guild-own-slips", own, None),) if own else ()),
    )


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> Found:
    facts, asked = facts_of(snapshot), number_in(query, "adventure")
    number = facts.downtime if asked is None else asked
    if facts.adventure is None or not 1 <= number <= facts.adventures:
        raise Refusal("No such job has been paid for yet. Payslips are kept here after each one.")
    latest = number == facts.adventures
    adventure = facts.adventure if latest else adventure_of(facts.id, number)
    if adventure.paid is None:
        raise Refusal("That job has not been paid for yet. Its debriefing is at the table.")
    if not (latest and viewer.is_gm):
        return Found(adventure, adventure.paid, None)
    spent = tuple((each.number, each.reason) for each in in_the_way(facts, adventure.paid))
    return Found(adventure, adventure.paid, spent)


def _view(snapshot: Snapshot, sight: Sight, found: Found) -> Layout:
    adventure, paid, spent = found
    slips = payslips.slips(adventure, paid.payout, paid.names, sight.party)
    totals = payslips.totals(adventure, paid.payout)
    head = (snapshot.table.name, adventure.number, totals, not sight.viewer.is_screen)
    stage: list[Region] = [Leaf("guild-slips-head", "guild/payslips.html:heading", head)]
    if spent is not None:
        view = (sight.base, adventure.number, spent)
        stage.append(Leaf("guild-reopen", "guild/payslips.html:reopen", view))
    return Layout((*stage, debriefing.stack("guild-slips", list(slips), None)))


PAYSLIPS = Page("payslips", "Payslips", _view, _fetch, kind="guild")
