"""Homebrew to and from CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from typing import Any, NamedTuple

from games.engine.refusal import Refusal
from guild.fifth_edition.srd import ABILITIES
from guild.headquarters.rules.neighbourhood.cells import COLUMNS, field_titled, is_blank
from guild.headquarters.rules.neighbourhood.homebrew import MOST_BREWS, PARENTS, TRAITS, Brew

_SEPARATORS = ",;\t|"
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = "not CSV text. In the spreadsheet, choose Save As and then CSV UTF-8."

Lines = Iterator[tuple[int, list[str]]]


class Reading(NamedTuple):
    brews: tuple[Brew, ...]
    # The headings of columns that mean nothing here.
    ignored: tuple[str, ...]


def decoded(file: bytes) -> str:
    # Imported here, so that starting does not wait for it.
    from charset_normalizer import from_bytes

    text = from_bytes(file, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None:
        raise Refusal(f"That file is {_NOT_TEXT}")
    return str(text)


def _lines(text: str, separator: str) -> Lines:
    reader = csv.reader(
        StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    start = 1
    try:
        for row in reader:
            cells = [" ".join(_UNSEEN.sub("", cell).split()) for cell in row]
            if any(cells):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {start} cannot be read. Look for an unclosed quote.") from None


def _table(text: str) -> tuple[list[str], Lines]:
    """The heading row, whatever titles come above it, and the lines below it."""
    for separator in _SEPARATORS:
        lines = _lines(text, separator)
        # Quotes make no sense under the wrong separator.
        with suppress(Refusal):
            for _, cells in lines:
                if {"kind", "name"} <= set(map(field_titled, cells)):
                    return cells, lines
    raise Refusal(
        "No row has the headings Type and Name. Put them above the first entry. "
        f"If they are there, the file is {_NOT_TEXT}"
    )


def _values(line: int, titles: list[str], cells: list[str]) -> dict[str, Any]:
    if any(cells[len(titles) :]):
        raise Refusal(
            f"Line {line} has more cells than there are headings. "
            "Put quotes around any cell that has the separator in it."
        )
    values = {}
    for title, cell in zip(titles, cells, strict=False):
        if (field := field_titled(title)) and not is_blank(field, cell):
            try:
                values[field] = COLUMNS[field].read(cell)
            except ValueError as wanted:
                raise Refusal(
                    f"Line {line}: {title} is “{cell[:60]}”, but should be {wanted}."
                ) from None
    return values


def _brew(line: int, values: dict[str, Any]) -> Brew:
    for field in ("kind", "name"):
        if field not in values:
            raise Refusal(f"Line {line} has no {COLUMNS[field].title}. Fill it in, or delete it.")
    kind = values["kind"]
    fitting = {"kind", "name", "weight", *TRAITS[kind], *(("parent",) * (kind in PARENTS))}
    for field, value in values.items():
        if value and ("bonuses" if field in ABILITIES else field) not in fitting:
            raise Refusal(
                f"Line {line}: {COLUMNS[field].title} does not apply to the {kind} "
                f"{values['name']}. Empty that cell, or change the Type."
            )
    bonuses = {key: values.pop(key) for key in ABILITIES if key in values}
    given = values | {"bonuses": bonuses or None}
    return Brew(**{field: value for field, value in given.items() if field in fitting})


def read(text: str) -> Reading:
    titles, lines = _table(text)
    fields = [field_titled(title) for title in titles]
    for title, field in zip(titles, fields, strict=True):
        if field and fields.count(field) > 1:
            raise Refusal(f"Two columns mean {title}. Delete one of them.")
    found: dict[tuple[str, ...], tuple[int, Brew]] = {}
    for line, cells in lines:
        if cells == titles or cells[0].startswith(("# ", "```")):
            continue
        brew = _brew(line, _values(line, titles, cells))
        key = (brew.kind, brew.parent.casefold(), brew.name.casefold())
        if key in found:
            raise Refusal(f"Lines {found[key][0]} and {line} are both {brew.name}. Delete one.")
        if len(found) == MOST_BREWS:
            raise Refusal(f"That is more than {MOST_BREWS} entries. Send them in parts.")
        found[key] = line, brew
    if not found:
        raise Refusal("There is nothing under the headings. Add a row for each race or class.")
    ignored = tuple(title for title in titles if title and not field_titled(title))
    return Reading(tuple(brew for _, brew in found.values()), ignored)


def cells_of(brew: Brew) -> dict[str, str | int]:
    """What a line says, by the heading of its column."""
    values = vars(brew) | dict(brew.bonuses or {})
    return {
        column.title: ", ".join(value) if isinstance(value, tuple) else value
        for field, column in COLUMNS.items()
        if (value := values.get(field)) not in (None, "", ())
    }


def details(brew: Brew) -> dict[str, str | int]:
    """What a line says besides its type and its name."""
    return dict(list(cells_of(brew).items())[2:])


def rows(brews: Iterable[Brew]) -> Iterator[list[str | int]]:
    titles = [column.title for column in COLUMNS.values()]
    yield [*titles]
    for cells in map(cells_of, brews):
        yield [cells.get(title, "") for title in titles]
