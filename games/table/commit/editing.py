"""Merge a form into what is stored, so that a stale box overwrites nobody's newer words."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from games.engine.merging import merged
from games.engine.text import Story
from games.table.commit.taps import FormOrigin, checked

C = TypeVar("C", bound=BaseModel)

_STORY: TypeAdapter[str] = TypeAdapter(Story)


def rebased(command: C, form: FormOrigin, stored: Mapping[str, object]) -> C:
    """The command as its sender would have sent it, had their form been up to date."""
    args, now = deepcopy(form.args), to_jsonable_python(stored)
    for path in dict.fromkeys((*form.untouched, *form.was)):
        *parents, name = path.split(".")
        sent, kept = _inside(args, parents), now if path in now else _inside(now, parents)
        key = path if path in now else name
        if key not in kept:
            continue
        if path not in form.was:
            sent[name] = kept[key]
        elif isinstance(sent.get(name), str) and isinstance(kept[key], str):
            sent[name] = _merged(form.was[path], sent[name], kept[key])
    return command if args == form.args else checked(type(command), args)


def _inside(document: Any, path: list[str]) -> dict[str, Any]:
    for step in path:
        document = document.get(step) if isinstance(document, dict) else None
    return document if isinstance(document, dict) else {}


def _merged(was: str, typed: str, stored: str) -> str:
    """Compared as they would be stored, or a trimmed space would look like somebody's edit."""
    try:
        return merged(_STORY.validate_python(was), _STORY.validate_python(typed), stored)
    except ValidationError:
        # Longer than any box allows, so it was never stored. Nothing of `stored` is dropped.
        return merged("", typed, stored)
