"""Check every value of a file against its column, and make it ready to store."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from pydantic import AwareDatetime, BaseModel, Field, StrictBool, TypeAdapter, ValidationError
from pydantic_core import to_json

from games.table.archive.export_spec import Chosen, Row, Unsound, require
from games.table.archive.reading import Rows, first_fault
from games.table.archive.sections import FileSection, sections

_EARLIEST, _LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


def _whole(least: int, most: int) -> Any:
    return Annotated[int, Field(strict=True, ge=least, le=most)]


# Half of what PostgreSQL's columns hold, so that play can go on counting from there.
Natural = _whole(0, 2**30)
_TYPES: dict[str, Any] = {
    "BigIntegerField": _whole(-(2**62), 2**62),
    "BooleanField": StrictBool,
    "DateTimeField": Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)],
    "FloatField": Annotated[float, Field(strict=True, allow_inf_nan=False)],
    "ForeignKey": Natural,
    "IntegerField": _whole(-(2**30), 2**30),
    "OneToOneField": Natural,
    "PositiveBigIntegerField": _whole(0, 2**62),
    "PositiveIntegerField": Natural,
    "PositiveSmallIntegerField": _whole(0, 2**14),
    "UUIDField": UUID,
}


def column_type(section: FileSection, column: str) -> Any:
    field = section.columns[column]
    if column in section.documents:
        return dict[str, Any] | None if field.blank else dict[str, Any]
    if column in section.types:
        plain = section.types[column]
    elif isinstance(field, models.CharField | models.TextField):
        plain = Annotated[str, Field(max_length=field.max_length)]
    else:
        plain = _TYPES[field.get_internal_type()]
    return plain | None if field.null else plain


@cache
def _adapter(section: FileSection) -> TypeAdapter[Any]:
    types = tuple(column_type(section, column) for column in section.columns)
    return TypeAdapter(tuple[types])  # type: ignore[valid-type]


def validated(given: Mapping[str, Rows]) -> dict[FileSection, list[list[Any]]]:
    """Each section's rows as the database takes them, but with references still as positions."""
    if odd := sorted(given.keys() ^ {section.name for section in sections()}):
        raise Unsound(f"the section {odd[0][:40]} is missing or unknown")
    sizes = {section.model: len(given[section.name].rows) for section in sections()}
    return {section: list(_rows(section, given[section.name], sizes)) for section in sections()}


def _rows(
    section: FileSection, given: Rows, sizes: Mapping[type[models.Model], int]
) -> Iterator[list[Any]]:
    require(sorted(given.columns) == sorted(section.columns), f"{section.name} has other columns")
    fields, adapter = section.columns.items(), _adapter(section)
    # The `connection` proxy would look this up again for every value.
    connection = connections[DEFAULT_DB_ALIAS]
    adapted = [(n, f) for n, f in fields if isinstance(f, models.DateTimeField | models.UUIDField)]
    for at, values in enumerate(given.rows):
        # Let go of each row once it is converted, so that the two forms are never both whole.
        given.rows[at] = None
        where = f"{section.name} row {at}"
        require(type(values) is list and len(values) == len(fields), f"{where} is not a row")
        raw = dict(zip(given.columns, values, strict=True))
        try:
            valid = adapter.validate_python([raw[name] for name in section.columns])
        except ValidationError as error:
            fault = error.errors(include_url=False)[0]
            column = [*section.columns][int(fault["loc"][0])]
            raise Unsound(f"{where}, {column}: {fault['msg'][:160].rstrip('.')}") from None
        row = dict(zip(section.columns, valid, strict=True))
        for name, model in section.references.items():
            most = at if model is section.model else sizes[model]
            require(row[name] is None or row[name] < most, f"{where} has no such {name}")
        for name, document in section.documents.items():
            row[name] = _document(row[name], _model(document, row, where), f"{where}, {name}")
        for name in section.json_columns:
            row[name] = to_json(raw[name]).decode()
        for name, field in adapted:
            row[name] = field.get_db_prep_value(row[name], connection, prepared=True)
        yield list(row.values())


def _model(model: type[BaseModel] | Chosen, row: Row, where: str) -> type[BaseModel]:
    if not isinstance(model, Chosen):
        return model
    require(row[model.by] in model.models(), f"{where} has an unknown {model.by}")
    return model.models()[row[model.by]]


def _document(value: object, model: type[BaseModel], where: str) -> str:
    if value is None:
        return ""
    text = to_json(value).decode()
    try:
        model.model_validate_json(text)
    except ValidationError as error:
        raise Unsound(f"{where}, {first_fault(error)}") from None
    except Exception:
        # A model's own validators may assume what only the rules would have made sure of.
        raise Unsound(f"{where} makes no sense") from None
    return text
