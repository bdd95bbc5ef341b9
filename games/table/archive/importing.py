"""Make a new table from a file: all of it, or nothing.

One transaction would hold up every other table. So the rows are stored a few at a time, in a
table whose status keeps it closed and unlisted, and one last transaction opens it.
"""

import secrets
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from django.db import DataError, Error, IntegrityError, connection, transaction
from django.db.models import Model
from django.utils import timezone

from games.engine.refusal import Refusal
from games.models import Entry, Table, sizes
from games.table.actions.lifecycle import Arrive
from games.table.archive import erasing, pacing, reading, render_check, validating
from games.table.archive.export_spec import (
    EXPORT_SPECS,
    PICTURE_ARCHIVES,
    PackedPicture,
    Unsound,
    require,
)
from games.table.archive.sections import FileSection, is_referred_to, sections
from games.table.commit import disk, gate, loading
from games.table.commit.snapshot import Snapshot

# For each model that others refer to: the new id of the row at each position in the file.
Ids = dict[type[Model], list[int]]
# With its indexes, a table takes about this many times the room of its file.
ROOM_NEEDED = 2


def import_table(file: IO[bytes], tap_id: str = "") -> Snapshot:
    """Raises a `Refusal` that says what is wrong with the file. No existing table is touched.

    Imports with the same `tap_id` make one table between them.
    """
    tap_id = tap_id or secrets.token_hex(8)
    contents = reading.read(file)
    disk.require_room(ROOM_NEEDED * file.tell())
    rows = validating.validated(contents.sections)
    tables, *others = sections()
    require(len(rows[tables]) == 1, "it must hold exactly one table")
    table_id = _create_table(tables, rows[tables][0])
    try:
        ids: Ids = {Table: [table_id]}
        for section in others:
            _insert(section, rows.pop(section), ids)
        for archive in PICTURE_ARCHIVES:
            archive.unpack(table_id, _pictures(contents.pictures, table_id))
        for spec in EXPORT_SPECS.values():
            spec.check(table_id)
        render_check.draw_every_page(table_id)
        return _open(table_id, Arrive(copy_for=contents.copy_for, lacks=contents.lacks), tap_id)
    finally:
        # If the database is what failed, the next purge does this.
        with suppress(Error):
            erasing.erase(table_id, Table.objects.exclude(pk__in=Table.objects.whole()))


def _pictures(given: dict[str, str], table_id: int) -> Iterator[PackedPicture]:
    while given:
        key, text = given.popitem()
        _still_arriving(table_id)
        try:
            data = b64decode(text, validate=True)
        except ValueError:
            raise Unsound("a picture is not in base64") from None
        yield PackedPicture(key, data)


def imported_by(tap_id: str) -> int | None:
    """The id of the table that an import has already made."""
    arrivals = Entry.objects.filter(table__in=Table.objects.whole(), tap=tap_id)
    return min(arrivals.values_list("table", flat=True), default=None)


def _create_table(section: FileSection, row: list[Any]) -> int:
    table, now = Table(), timezone.now()
    with _clashes(section), transaction.atomic():
        _execute(section, [row + [getattr(table, each.name) for each in section.left_behind]])
        created = Table.objects.filter(slug=table.slug)
        created.update(status=Table.Status.IMPORTING, status_since=now)
        return created.get().pk


def _open(table_id: int, arrival: Arrive, tap_id: str) -> Snapshot:
    own, size = Table.objects.filter(pk=table_id), sizes.measure(table_id)
    with transaction.atomic():
        # Two processes that are importing the same file take turns here.
        kin = Table.objects.filter(lineage__in=own.values("lineage")).order_by("pk")
        list(kin.select_for_update().values_list("pk"))
        if earlier := imported_by(tap_id):
            return loading.current(earlier)
        _still_arriving(table_id)
        own.update(status=Table.Status.OPEN, size=size)
        return gate.submit_as_system(table_id, arrival, tap_id)


def _still_arriving(table_id: int) -> None:
    """Renew the import's lease on its table, so that a purge leaves it alone."""
    arriving = Table.objects.filter(pk=table_id, status=Table.Status.IMPORTING)
    if not arriving.update(status_since=timezone.now()):
        raise Refusal("The import stood still for too long, and was given up. Try it again.")


@contextmanager
def _step(section: FileSection, table_id: int) -> Iterator[None]:
    with _clashes(section), pacing.short_transaction():
        _still_arriving(table_id)
        yield


@contextmanager
def _clashes(section: FileSection) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError):
        raise Unsound(
            f"{section.name} repeats a number or a key, or has a value that it cannot hold"
        ) from None


def _insert(section: FileSection, rows: list[list[Any]], ids: Ids) -> None:
    (table_id,) = ids[Table]
    places = {name: at for at, name in enumerate(section.columns) if name in section.references}
    # A reference to a row of the same section has to wait for that row's id.
    waiting: list[tuple[int, str, int]] = []
    for position, row in enumerate(rows):
        for name, at in places.items():
            if row[at] is not None and section.references[name] is section.model:
                waiting.append((position, name, row[at]))
                row[at] = None
            elif row[at] is not None:
                row[at] = ids[section.references[name]][row[at]]
        row += [each.get_default() for each in section.left_behind]
    for batch in pacing.batches(rows):
        with _step(section, table_id):
            _execute(section, batch)
    if is_referred_to(section):
        own = ids[section.model] = list(section.rows(table_id).values_list("pk", flat=True))
        for position, name, target in waiting:
            with _step(section, table_id):
                section.model._base_manager.filter(pk=own[position]).update(**{name: own[target]})


def _execute(section: FileSection, rows: Sequence[Sequence[Any]]) -> None:
    """As SQL: through the ORM, a long campaign would take many times longer."""
    quote, fields = connection.ops.quote_name, [*section.columns.values(), *section.left_behind]
    columns, marks = (
        ", ".join(quote(str(f.column)) for f in fields),
        ", ".join(["%s"] * len(fields)),
    )
    with connection.cursor() as cursor:
        table = quote(section.model._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)
