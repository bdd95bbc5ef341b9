"""What this app stores for a table: its seats, games, keepsakes and journal."""

from typing import Annotated, Any, Literal

from django.db.models import Max, Model
from pydantic import AfterValidator, BaseModel, Field, StrictBool, StrictInt, StringConstraints

from games import limits
from games.engine.commands import StrictModel
from games.engine.dice import MOST_SIDES, Mark, faces_of
from games.engine.reports import Tone
from games.engine.seating import Seating
from games.models import Entry, Game, Seat, Table, TableKeepsake
from games.models.entry import audience_seats
from games.table.archive import version_2, version_2_ez
from games.table.archive.export_spec import (
    KEEPSAKE_MODELS,
    Chosen,
    Columns,
    ExportSpec,
    Reader,
    Row,
    require,
)
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import TOOLS

_Name = Annotated[str, StringConstraints(min_length=1, max_length=60)]
_Seats = Annotated[str, Field(pattern=r"^(,([1-9][0-9]*,)*)?$", max_length=200)]
_Face = tuple[Annotated[StrictInt, Field(ge=0, le=MOST_SIDES)], StrictInt, Mark, StrictBool]


def _possible(face: _Face) -> _Face:
    if face[1] not in faces_of(face[0]):
        raise ValueError("a die shows a face that it does not have")
    return face


class StoredChange(StrictModel):
    path: Annotated[list[str], Field(min_length=1)]
    old: Any = None
    new: Any = None


def _states() -> dict[str, type[BaseModel]]:
    return {key: rules.state for key, rules in REGISTRY.rule_sets.items()}


def _keepsakes() -> dict[str, type[BaseModel]]:
    return KEEPSAKE_MODELS | {
        kind: model
        for rules in REGISTRY.rule_sets.values()
        for kind, model in rules.keepsakes.items()
    }


def _sees_entry(row: Row, reader: Reader) -> bool:
    audience = audience_seats(row["audience"])
    return bool(row["shown"]) and (audience is None or reader.seat in audience)


_AUDIENCES: dict[type[Model], list[Columns]] = {
    Table: [Columns("lineage name kind chair locked paused revision created")],
    Seat: [Columns("number name position has_device removed established")],
    Game: [Columns("number kind state closed party")],
    Entry: [
        # These are enough to compare two copies of a table.
        Columns("number tap"),
        Columns(
            "op game seat sender created shown audience concerns text verdict tone byline "
            "notes flows faces by_hand undone",
            admits=_sees_entry,
            stand_in=lambda reader: {"created": reader.founded, "shown": False, "tone": "plain"},
        ),
        # A public move can change, and so record, somebody's secret.
        Columns("undo changes relies", admits=lambda row, reader: False),
    ],
    TableKeepsake: [
        Columns(
            "number kind key json owner",
            admits=lambda row, reader: row["owner"] in (None, reader.seat),
            stand_in=None,
        )
    ],
}


def _check(table_id: int) -> None:
    table = Table.objects.get(pk=table_id)
    require(table.kind in REGISTRY.offered, "it is for a game that this server does not have")
    _check_seats(table)
    _check_games(table)
    for rows in (table.entries, table.games, table.keepsakes):
        latest = rows.aggregate(latest=Max("number"))["latest"] or 0
        require(latest <= table.revision, "its revision is behind its journal")


def _check_seats(table: Table) -> None:
    removed = dict(Seat.objects.filter(table=table).values_list("number", "removed"))
    require(sorted(removed) == [*range(1, len(removed) + 1)], "a seat is missing")
    seated = [seat for seat, gone in removed.items() if not gone]
    require(len(seated) <= limits.SEATS and len(removed) <= limits.SEATS_EVER, "too many seats")
    require(table.chair in seated, "nobody holds the GM's chair")
    named = {*table.keepsakes.values_list("owner", flat=True)}
    for seat, sender, audience in table.entries.values_list(
        "seat", "sender", "audience"
    ).distinct():
        named |= {seat, sender, *(audience_seats(audience) or ())}
    require(named <= {None, *removed}, "it names a seat that it does not have")


def _check_games(table: Table) -> None:
    playing = list(table.games.filter(closed=None).values_list("kind", flat=True))
    require(playing.count(TOOLS) == 1, "the table's tools are missing")
    playing.remove(TOOLS)
    if REGISTRY.campaign(table.kind):
        fits = len(playing) <= 1 and not REGISTRY.offered.keys() & playing
    else:
        fits = playing == [table.kind]
    require(fits, "its open games are not those of its table")


TABLE_EXPORT = ExportSpec(
    app="games",
    left_behind=(
        *("claim", "idletap", "seat.key", "table.slug", "table.code", "table.screen_key"),
        *("table.address", "table.size", "table.status", "table.status_since"),
        *("keepsakeowner", "keepsakeownerseat", "ownedkeepsake"),
        # A file has these apart from its sections: see `PictureArchive`.
        "picture",
    ),
    documents={
        "game.state": Chosen("kind", _states),
        "game.party": Seating,
        "tablekeepsake.json": Chosen("kind", _keepsakes),
    },
    upgrades={2: [version_2.fix_the_past, version_2_ez.upgrade]},
    types={
        "table.name": _Name,
        "seat.name": _Name,
        "entry.audience": _Seats,
        "entry.concerns": _Seats,
        "entry.tone": Tone,
        "entry.undo": Literal["", "seat", "gm", "with"],
        "entry.notes": list[str],
        "entry.flows": list[tuple[str, str, StrictInt]],
        "entry.faces": list[Annotated[_Face, AfterValidator(_possible)]],
        "entry.changes": list[StoredChange],
        "entry.relies": list[list[str]],
    },
    audiences=_AUDIENCES,
    lacks=(
        "Other people’s whispers, hidden rolls, private notes and saved rolls.",
        "Whatever else is still secret in a game, such as a draft or what the GM has prepared.",
        "Other people’s pictures that were not shown to you, and whatever is under fog.",
        "The means to undo anything done before it was made.",
    ),
    check=_check,
)
