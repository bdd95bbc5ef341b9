"""An adventure's model as a form: each field that has a title, and how it is filled in."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BaseModel, TypeAdapter
from pydantic.fields import FieldInfo

from games.engine.text import LINE_LIMIT
from games.stories.rules.outline import Row

Kind = Literal["line", "text", "lines", "tick", "number", "choice", "picture", "section", "rows"]

# Text that may be longer than this gets a box that wraps, unless it is a name or a title.
LONGEST_LINE = 100


class Box(NamedTuple):
    name: str
    title: str
    hint: str
    kind: Kind
    # Of characters or rows, or a number's largest value.
    most: int = 0
    least: int = 0
    # A number that may be left empty.
    optional: bool = False
    options: tuple[str, ...] = ()
    # Of a section, or of each row.
    model: Any = None

    @property
    def noun(self) -> str:
        """What one row is called, with its article: "a trap"."""
        return str(self.model.model_config.get("title", "another"))


@cache
def boxes(model: type[BaseModel]) -> dict[str, Box]:
    return {
        name: _box(Box(name, field.title or "Scenes", field.description or "", "line"), field)
        for name, field in model.model_fields.items()
        if field.title or name == "scenes"
    }


def boxes_of(holder: BaseModel) -> dict[str, Box]:
    return boxes(type(holder))


def _box(box: Box, field: FieldInfo) -> Box:
    held: Any = field.annotation
    if _is_model(held):
        return box._replace(kind="section", model=held)
    if box.name == "picture":
        return box._replace(kind="picture")
    # The JSON schema has the limits, wherever among the annotations they were declared.
    schema = TypeAdapter(Annotated[held, field]).json_schema()
    if _is_model(item := next(iter(get_args(held)), None)):
        return box._replace(kind="rows", model=item, most=schema["maxItems"])
    first, *others = forms = schema.get("anyOf", [schema])
    if "enum" in first or "const" in first:
        values = (value for form in forms for value in form.get("enum") or [form["const"]])
        return box._replace(kind="choice", options=tuple(values))
    if first["type"] == "boolean":
        return box._replace(kind="tick")
    if first["type"] == "integer":
        least, most = first["minimum"], first["maximum"]
        return box._replace(kind="number", least=least, most=most, optional=bool(others))
    if first["type"] == "array":
        return box._replace(kind="lines", most=first["items"].get("maxLength", LINE_LIMIT))
    most = first.get("maxLength", LINE_LIMIT)
    short = most <= LONGEST_LINE or box.name in ("title", "name")
    return box._replace(kind="line" if short else "text", most=most)


def _is_model(annotation: object) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def as_typed(box: Box, value: Any) -> str | bool:
    """A stored value as its field shows it."""
    if box.kind == "tick":
        return bool(value)
    if box.kind == "lines":
        return "\n".join(value)
    return "" if value is None else str(value)


def as_stored(box: Box, typed: object) -> object:
    """What a field sent, ready for its model to validate."""
    if box.kind == "lines" and isinstance(typed, str):
        return [line for line in typed.split("\n") if line.strip()]
    if box.optional and isinstance(typed, str) and not typed.strip():
        return None
    return typed


def ids_of(rows: Sequence[Row]) -> list[str]:
    """Rows that have never been rearranged have no ids of their own, and go by their places."""
    ids = [row.id for row in rows]
    usable = all(ids) and len(set(ids)) == len(ids)
    return ids if usable else [str(place) for place, _ in enumerate(rows, 1)]


def heading_of(row: BaseModel) -> str:
    """Its first words, to know it by."""
    values = (getattr(row, name) for name, box in boxes_of(row).items() if box.kind != "picture")
    return next((value for value in values if isinstance(value, str) and value), "")
