"""Make a new table from a file: all of it, or nothing."""

from typing import IO, Any

from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from games.actions.custody import Arrive
from games.archive import reading, rehearsal, validating
from games.archive.holdings import HOLDINGS, Unsound, require
from games.archive.sections import Section, is_referred_to, sections
from games.gate import passage
from games.gate.snapshot import Snapshot
from games.models import Table

# For each model that others refer to: the new id of the row at each position in the file.
Ids = dict[type[Model], list[int]]


def import_table(file: IO[bytes]) -> Snapshot:
    """Raises a `Refusal` that says what is wrong with the file. No existing table is touched."""
    contents = reading.read(file)
    rows = validating.validated(contents.sections)
    tables, *others = sections()
    require(len(rows[tables]) == 1, "it must hold exactly one table")
    with transaction.atomic():
        table_id = _create_table(tables, rows[tables][0])
        ids: Ids = {Table: [table_id]}
        for section in others:
            _insert(section, rows.pop(section), ids)
        for holdings in HOLDINGS.values():
            holdings.check(table_id)
        rehearsal.rehearse(table_id)
        return passage.errand(table_id, Arrive(copy_for=contents.copy_for, lacks=contents.lacks))


def _create_table(section: Section, row: list[Any]) -> int:
    table = Table()
    _execute(section, [row + [getattr(table, each.name) for each in section.left_behind]])
    return Table.objects.get(slug=table.slug).pk


def _insert(section: Section, rows: list[list[Any]], ids: Ids) -> None:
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
    _execute(section, rows)
    if is_referred_to(section):
        own = ids[section.model] = list(section.rows(ids[Table][0]).values_list("pk", flat=True))
        try:
            for position, name, target in waiting:
                section.model._base_manager.filter(pk=own[position]).update(**{name: own[target]})
        except IntegrityError:
            raise _clash(section) from None


def _execute(section: Section, rows: list[list[Any]]) -> None:
    """As SQL: through the ORM, a long campaign would hold SQLite's lock many times longer."""
    quote, fields = connection.ops.quote_name, [*section.columns.values(), *section.left_behind]
    columns, marks = (
        ", ".join(quote(str(f.column)) for f in fields),
        ", ".join(["%s"] * len(fields)),
    )
    try:
        with connection.cursor() as cursor:
            table = quote(section.model._meta.db_table)
            cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)
    except (IntegrityError, DataError):
        raise _clash(section) from None


def _clash(section: Section) -> Unsound:
    return Unsound(f"{section.name} repeats a number or a key, or has a value that it cannot hold")
