"""Everything that this server offers."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.table.actions.script import Script

# Each has a `registration` module, and may have a `demo`. A new game is one more line here.
FEATURES = [
    "games.table",
    "games.pictures",
    "games.stories",
    "games.tools",
    "games.ez",
    "games.zero",
    "guild",
    "guild.job",
]


def register() -> None:
    for feature in FEATURES:
        import_module(f"{feature}.registration").register()


def demos() -> dict[str, str]:
    """The module of each sample table, by the name that `tableside demo` knows it by."""
    modules = {feature.rpartition(".")[2]: f"{feature}.demo" for feature in FEATURES}
    return {name: module for name, module in modules.items() if find_spec(module)}


def make_demo(name: str) -> "Script":
    table: Script = import_module(demos()[name]).make()
    return table
