"""Write a table, or one member's view of it, as a file."""

import hashlib
from collections.abc import Iterator
from typing import IO

from django.db.models import Model
from django.utils import timezone
from pydantic_core import from_json, to_json

from games.models import Table
from games.table.archive import versions
from games.table.archive.export_spec import Reader, specs_for
from games.table.archive.member_copy import known_row
from games.table.archive.sections import FileSection, is_referred_to, sections
from games.table.commit.read_transaction import read_transaction
from games.table.commit.snapshot import Snapshot

# For each model that others refer to: the position in the file of each id.
Positions = dict[type[Model], dict[int, int]]


def lacks(snapshot: Snapshot) -> list[str]:
    """What a member's copy leaves out."""
    return [each for spec in specs_for(snapshot) for each in spec.lacks]


def export(snapshot: Snapshot, file: IO[bytes], reader: int | None = None) -> None:
    """Write one row to a line. With a `reader`, only what that seat may see."""
    digest = hashlib.sha256()
    with read_transaction():
        for line in _lines(snapshot, reader):
            digest.update(line)
            file.write(line + b"\n")
    digest.update(b"}")
    file.write(b',"checksum":"%s"}\n' % digest.hexdigest().encode())


def _lines(snapshot: Snapshot, reader: int | None) -> Iterator[bytes]:
    founded = Table.objects.values_list("created", flat=True).get(pk=snapshot.table.id)
    member = None if reader is None else Reader(snapshot, reader, founded)
    head = {
        "format": versions.FORMAT,
        "version": versions.current(),
        "exported": timezone.now(),
        "copy_for": None if reader is None else snapshot.table.party.name(reader),
        "lacks": [] if reader is None else lacks(snapshot),
    }
    yield to_json(head)[:-1] + b',"sections":{'
    positions: Positions = {}
    for section in sections():
        yield b'"%s":{"columns":%s,"rows":[' % (section.name.encode(), to_json([*section.columns]))
        rows = _rows(section, snapshot.table.id, positions, member)
        if previous := next(rows, None):
            for row in rows:
                yield previous + b","
                previous = row
            yield previous
        yield b"]}}" if section is sections()[-1] else b"]},"


def _rows(
    section: FileSection, table_id: int, positions: Positions, member: Reader | None
) -> Iterator[bytes]:
    stored = section.rows(table_id)
    if is_referred_to(section):
        positions[section.model] = {
            pk: at for at, pk in enumerate(stored.values_list("pk", flat=True))
        }
    for row in stored.values(*section.columns).iterator():
        row = {column: row[column] for column in section.columns}
        for column, model in section.references.items():
            row[column] = None if row[column] is None else positions[model][row[column]]
        for column in section.documents:
            row[column] = from_json(row[column]) if row[column] else None
        if known := known_row(section, row, member) if member else row:
            yield to_json(list(known.values()))
