"""The versions of the file format."""

from typing import Any

from games.table.archive.export_spec import EXPORT_SPECS
from games.table.archive.sections import sections

FORMAT = "tableside"
VERSION = 2


def current() -> int:
    return VERSION


def upgrade(given: dict[str, Any], version: int) -> None:
    """Bring a file's sections up to date, in place. docs/data.md says how to add a step."""
    if version == VERSION:
        return
    _add_what_is_new(given)
    for target in range(version + 1, VERSION + 1):
        for spec in EXPORT_SPECS.values():
            for step in spec.upgrades.get(target, ()):
                step(given)


def _add_what_is_new(given: dict[str, Any]) -> None:
    """As a migration does: a new section is empty, and a new column holds its default."""
    for section in sections():
        held = given.setdefault(section.name, {"columns": [*section.columns], "rows": []})
        for name, field in section.columns.items():
            if name not in held["columns"] and (field.has_default() or field.blank):
                default = None if name in section.documents else field.get_default()
                held["columns"].append(name)
                for row in held["rows"]:
                    row += [default]
