"""Registers the pages and commands for writing adventures."""

from games.stories.actions import shelving, writing
from games.stories.screens.editor import EDITOR
from games.stories.screens.shelf import SHELF
from games.table.commit.registry import REGISTRY


def register() -> None:
    REGISTRY.add_commands([*shelving.ACTIONS, *writing.ACTIONS])
    REGISTRY.add_pages([SHELF, EDITOR])
