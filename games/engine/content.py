"""Content files: TOML, validated as it is loaded."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import ConfigDict

from games.engine.commands import StrictModel


class Content(StrictModel):
    """The shape of a content file or a part of one. With tuples for lists, it can be a view."""

    model_config = ConfigDict(frozen=True)


C = TypeVar("C", bound=Content)


def load(path: Path, shape: type[C]) -> C:
    return shape.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
