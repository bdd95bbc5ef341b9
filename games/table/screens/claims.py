"""The requests to be let in, as those who may answer them see them."""

from typing import Literal, NamedTuple

from games.engine.people import Viewer
from games.table.actions.claim_answers import may_answer, settles
from games.table.commit.snapshot import Snapshot
from games.table.commit.table_info import Knock, TableFacts

BANNERS = 2

Kind = Literal["screen", "newcomer", "own seat", "seat", "old seat"]


class KnockView(NamedTuple):
    number: int
    kind: Kind
    name: str
    word: str
    # Who has said yes so far, whether the viewer's yes would be the last, and whether it counts.
    agreed: tuple[str, ...]
    settles: bool
    may_agree: bool


class KnocksView(NamedTuple):
    banners: tuple[KnockView, ...] = ()
    # Those that there is no room for.
    more: tuple[KnockView, ...] = ()
    newest: int = 0


def _kind(table: TableFacts, reader: int, knock: Knock) -> Kind:
    if knock.seat is None:
        return "screen" if knock.is_screen else "newcomer"
    if knock.seat == reader:
        return "own seat"
    return "seat" if knock.seat in table.party.seated else "old seat"


def _one(table: TableFacts, reader: int, knock: Knock) -> KnockView:
    last = settles(table, reader, knock)
    return KnockView(
        knock.number,
        _kind(table, reader, knock),
        knock.name if knock.seat is None else table.party.name(knock.seat),
        knock.word,
        tuple(map(table.party.name, knock.agreed)),
        last,
        last or reader not in knock.agreed,
    )


def knocks_view(snapshot: Snapshot, viewer: Viewer) -> KnocksView:
    """Those for the viewer's own seat come first, and then the newest."""
    table, reader = snapshot.table, viewer.reader
    theirs = [each for each in table.knocks if may_answer(snapshot, reader, each)]
    if reader is None or not theirs:
        return KnocksView()
    ranked = sorted(theirs, key=lambda each: (each.seat != reader, -each.number))
    views = tuple(_one(table, reader, each) for each in ranked)
    return KnocksView(views[:BANNERS], views[BANNERS:], theirs[-1].number)
