"""Content files: TOML, validated as it is loaded."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import ConfigDict

from games.engine.commands import StrictModel


class Content(StrictModel):
    """An immutable model, as of a content file. With tuples for lists, it can be a view."""

    model_config = ConfigDict(frozen=True)


C = TypeVar("C", bound=Content)


def load(path: Path, model: type[C]) -> C:
    return model.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
