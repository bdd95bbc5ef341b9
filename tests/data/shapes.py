"""Everything about what is stored that an older file or database depends on."""

from pathlib import Path

from pydantic import TypeAdapter

from games.table.archive import versions
from games.table.archive.export_spec import Chosen
from games.table.archive.sections import sections
from games.table.archive.validating import column_type

FIXTURES = Path(__file__).with_name("fixtures")
SHAPES = FIXTURES / "shapes.json"


def _types():
    for section in sections():
        for column in section.columns:
            name, shape = f"{section.name}.{column}", section.documents.get(column)
            if isinstance(shape, Chosen):
                yield from ((f"{name} of {key}", each) for key, each in shape.models().items())
            else:
                yield name, shape or column_type(section, column)


def _without_prose(schema):
    if isinstance(schema, list):
        return list(map(_without_prose, schema))
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_prose(value)
        for key, value in schema.items()
        if not (key in ("title", "description") and isinstance(value, str))
    }


def shapes():
    """A JSON Schema for each column, and for each shape that they are made of."""
    columns, shared = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(each)) for name, each in _types()]
    )
    found = {name: schema for (name, _), schema in columns.items()}
    found |= {f"#/$defs/{name}": schema for name, schema in shared["$defs"].items()}
    return {"version": versions.current(), **_without_prose(found)}
