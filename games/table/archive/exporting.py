"""Write a table, or one member's view of it, as a file."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import IO, Any

from django.db.models import Model, TextField
from django.db.models.functions import Cast
from django.utils import timezone
from pydantic_core import from_json, to_json

from games.models import Game, Table, TableKeepsake
from games.table.archive import versions
from games.table.archive.export_spec import PICTURE_ARCHIVES, Reader, specs_for
from games.table.archive.member_copy import known_row
from games.table.archive.sections import FileSection, is_referred_to, sections
from games.table.commit import loading
from games.table.commit.read_transaction import read_transaction
from games.table.commit.snapshot import TOOLS, Snapshot

# For each model that others refer to: the position in the file of each id.
Positions = dict[type[Model], dict[int, int]]
# By document and path, as in `PackedPicture`: the key that a member's copy has there.
StandIns = dict[tuple[str, str] | None, dict[tuple[str, ...], str]]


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
    # As this transaction sees it, so that the pictures match the rows that name them.
    snapshot = loading.current(snapshot.table.id, snapshot)
    founded = Table.objects.values_list("created", flat=True).get(pk=snapshot.table.id)
    member = None if reader is None else Reader(snapshot, reader, founded)
    head = {
        "format": versions.FORMAT,
        "version": versions.current(),
        "exported": timezone.now(),
        "copy_for": None if reader is None else snapshot.table.party.name(reader),
        "lacks": [] if reader is None else lacks(snapshot),
    }
    yield to_json(head)[:-1] + b',"pictures":{'
    stand_ins: StandIns = {}
    yield from _with_commas(_pictures(snapshot, reader, stand_ins))
    yield b'},"sections":{'
    positions: Positions = {}
    for section in sections():
        yield b'"%s":{"columns":%s,"rows":[' % (section.name.encode(), to_json([*section.columns]))
        yield from _with_commas(_rows(section, snapshot.table.id, positions, member, stand_ins))
        yield b"]}}" if section is sections()[-1] else b"]},"


def _with_commas(lines: Iterator[bytes]) -> Iterator[bytes]:
    if previous := next(lines, None):
        for line in lines:
            yield previous + b","
            previous = line
        yield previous


def _pictures(snapshot: Snapshot, reader: int | None, stand_ins: StandIns) -> Iterator[bytes]:
    written = set()
    for archive in PICTURE_ARCHIVES:
        for key, data, path, keepsake in archive.pack(snapshot, reader):
            if path:
                stand_ins.setdefault(keepsake, {})[path] = key
            if key not in written:
                written.add(key)
                yield b'"%s":"%s"' % (key.encode(), b64encode(data))


def _rows(
    section: FileSection,
    table_id: int,
    positions: Positions,
    member: Reader | None,
    stand_ins: StandIns,
) -> Iterator[bytes]:
    stored = section.rows(table_id)
    if is_referred_to(section):
        positions[section.model] = {
            pk: at for at, pk in enumerate(stored.values_list("pk", flat=True))
        }
    # As text, since the ORM's own parser is several times slower.
    selected = (Cast(n, TextField()) if n in section.json_columns else n for n in section.columns)
    parsed = (*section.documents, *section.json_columns)
    for values in stored.values_list(*selected).iterator():
        row = dict(zip(section.columns, values, strict=True))
        for column, model in section.references.items():
            row[column] = None if row[column] is None else positions[model][row[column]]
        for column in parsed:
            row[column] = from_json(row[column]) if row[column] else None
        if known := known_row(section, row, member) if member else row:
            if section.model is Game and known["kind"] == TOOLS:
                _fill_in(known["state"], stand_ins.get(None, {}))
            elif section.model is TableKeepsake:
                _fill_in(known["json"], stand_ins.get((known["kind"], known["key"]), {}))
            yield to_json(list(known.values()))


def _fill_in(document: Any, values: dict[tuple[str, ...], str]) -> None:
    for (*steps, last), value in values.items():
        reduce(getitem, steps, document)[last] = value
