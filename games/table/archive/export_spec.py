"""What the archive cannot work out from an app's models alone."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Model
from pydantic import BaseModel

from games.engine.refusal import Refusal
from games.table.commit.snapshot import Snapshot

# By column. A reference is the position of the row that it refers to, and a document is parsed.
Row = dict[str, Any]


class Reader(NamedTuple):
    """Whom a member's copy is made for."""

    snapshot: Snapshot
    seat: int
    # When the table was made: a time that gives nothing away.
    founded: datetime


class Columns(NamedTuple):
    """Some of a model's columns, with their audience. Without `admits`, that is every member."""

    names: str
    admits: Callable[[Row, Reader], bool] | None = None
    # What others get, where it is not the columns' defaults. None leaves the whole row out.
    stand_in: Callable[[Reader], Row] | None = lambda reader: {}


class Chosen(NamedTuple):
    """Documents whose model another column of their row decides."""

    by: str
    models: Callable[[], Mapping[str, type[BaseModel]]]


@dataclass(frozen=True)
class ExportSpec:
    """Every model of the app is exported, unless it is `left_behind`.

    Columns are named as "model.column".
    """

    app: str
    # Text columns that hold JSON.
    documents: Mapping[str, type[BaseModel] | Chosen]
    # The type of every JSON column, and of any other that is narrower than its field.
    types: Mapping[str, Any]
    # Who may know each column. One that is in none of its model's groups is an error.
    audiences: Mapping[type[Model], Sequence[Columns]]
    # What a member's copy lacks, in words. It must not depend on whether there is any.
    lacks: tuple[str, ...]
    # Given an imported table's id, raise `Unsound` if its rows disagree with one another.
    check: Callable[[int], None]
    # Live pages that show old rows only when asked: each name, and its query.
    back_pages: Callable[[Snapshot], Iterable[tuple[str, Mapping[str, str]]]] = lambda _: ()
    # By format version: steps that change the sections of the one before, as lists and dicts.
    upgrades: Mapping[int, Sequence[Callable[[dict[str, Any]], None]]] = field(default_factory=dict)
    # Models and columns that stay on their server. An import gives the columns their defaults.
    left_behind: Collection[str] = ()
    # Documents that are a table's own version of a content file, and so have no audiences.
    content: Collection[type[BaseModel]] = ()
    # The kind of table that has rows in it; every kind if empty.
    kind: str = ""


class PackedPicture(NamedTuple):
    key: str
    data: bytes
    # For a stand-in made for a member's copy: where its key goes, in the document of the keepsake
    # with this kind and key or, without one, in the tools' state.
    path: tuple[str, ...] = ()
    keepsake: tuple[str, str] | None = None


class PictureArchive(NamedTuple):
    """Pictures' bytes are shared between tables, so they are no table's rows."""

    # How many bytes a table has, given its id.
    size: Callable[[int], int]
    # Those for a file, given the table and perhaps the seat whose copy it is.
    pack: Callable[[Snapshot, int | None], Iterable[PackedPicture]]
    # Check and store a file's, given the id of the table whose rows name them.
    unpack: Callable[[int, Iterable[PackedPicture]], None]
    # Remove those that no table names.
    sweep: Callable[[], None]


EXPORT_SPECS: dict[str, ExportSpec] = {}
# `games.pictures` adds the only one. It is in a layer above this.
PICTURE_ARCHIVES: list[PictureArchive] = []
# The model of each kind of keepsake that is no rule set's.
KEEPSAKE_MODELS: dict[str, type[BaseModel]] = {}


def add_export_spec(spec: ExportSpec) -> None:
    EXPORT_SPECS[spec.app] = spec


def specs_for(snapshot: Snapshot) -> list[ExportSpec]:
    return [each for each in EXPORT_SPECS.values() if each.kind in ("", snapshot.table.kind)]


class Unsound(Refusal):
    """A file that is whole, but does not describe a table that could be played."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"That file does not hold a sound table: {fault}. Export it again.")


def require(sound: object, fault: str) -> None:
    if not sound:
        raise Unsound(fault)
