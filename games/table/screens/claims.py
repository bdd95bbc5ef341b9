"""The requests to be let in, as those who may answer them see them."""

from typing import Literal, NamedTuple

from games.engine.people import Viewer
from games.table.actions.claim_answers import may_answer, settles
from games.table.commit.snapshot import Snapshot
from games.table.commit.table_info import OpenClaim, TableInfo

BANNERS = 2

Kind = Literal["screen", "newcomer", "own_seat", "seat", "old_seat"]


class ClaimView(NamedTuple):
    number: int
    kind: Kind
    name: str
    word: str
    # Who has said yes so far, whether the viewer's yes would be the last, and whether it counts.
    agreed: tuple[str, ...]
    settles: bool
    may_agree: bool


class ClaimsView(NamedTuple):
    banners: tuple[ClaimView, ...] = ()
    # Those that there is no room for.
    more: tuple[ClaimView, ...] = ()
    newest: int = 0


NO_CLAIMS = ClaimsView()


def _kind(table: TableInfo, reader: int, claim: OpenClaim) -> Kind:
    if claim.seat is None:
        return "screen" if claim.is_screen else "newcomer"
    if claim.seat == reader:
        return "own_seat"
    return "seat" if claim.seat in table.party.seated else "old_seat"


def _claim_view(table: TableInfo, reader: int, claim: OpenClaim) -> ClaimView:
    last = settles(table, reader, claim)
    return ClaimView(
        claim.number,
        _kind(table, reader, claim),
        claim.name if claim.seat is None else table.party.name(claim.seat),
        claim.word,
        tuple(map(table.party.name, claim.agreed)),
        last,
        last or reader not in claim.agreed,
    )


def claims_view(snapshot: Snapshot, viewer: Viewer) -> ClaimsView:
    """Those for the viewer's own seat come first, and then the newest."""
    table, reader = snapshot.table, viewer.reader
    if reader is None or not table.claims:
        return NO_CLAIMS
    theirs = [each for each in table.claims if may_answer(snapshot, reader, each)]
    if not theirs:
        return NO_CLAIMS
    ranked = sorted(theirs, key=lambda each: (each.seat != reader, -each.number))
    views = tuple(_claim_view(table, reader, each) for each in ranked)
    return ClaimsView(views[:BANNERS], views[BANNERS:], theirs[-1].number)
