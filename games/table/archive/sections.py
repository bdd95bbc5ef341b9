"""The sections of a file, one for each model, worked out from the models themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import Field, JSONField, Model, QuerySet
from pydantic import BaseModel

from games.models import Table
from games.table.archive.export_spec import EXPORT_SPECS, Chosen, ExportSpec


@dataclass(frozen=True, eq=False)
class FileSection:
    model: type[Model]
    # Both without the primary key.
    columns: "dict[str, Field[Any, Any]]"
    left_behind: "list[Field[Any, Any]]"
    references: dict[str, type[Model]]
    documents: dict[str, type[BaseModel] | Chosen]
    json_columns: list[str]
    types: dict[str, Any]
    spec: ExportSpec

    @property
    def name(self) -> str:
        return self.model._meta.db_table.replace("_", ".", 1)

    def rows(self, table_id: int) -> QuerySet[Any]:
        """A table's rows, oldest first."""
        return self.model._base_manager.filter(**{_path(self.model): table_id}).order_by("pk")


@cache
def sections() -> tuple[FileSection, ...]:
    """Each comes after those that it refers to."""
    found = {
        model: _section(model, spec)
        for spec in EXPORT_SPECS.values()
        for model in apps.get_app_config(spec.app).get_models()
        if model._meta.model_name not in spec.left_behind
    }
    needs = {m: [to for to in s.references.values() if to is not m] for m, s in found.items()}
    return tuple(found[model] for model in TopologicalSorter(needs).static_order())


def is_referred_to(section: FileSection) -> bool:
    return any(section.model in other.references.values() for other in sections())


def _section(model: type[Model], spec: ExportSpec) -> FileSection:
    fields = {f"{model._meta.model_name}.{f.name}": f for f in model._meta.concrete_fields}
    kept = {n: f for n, f in fields.items() if not f.primary_key and n not in spec.left_behind}
    return FileSection(
        model,
        columns={f.name: f for f in kept.values()},
        left_behind=[f for n, f in fields.items() if n in spec.left_behind],
        references=dict(_references(model)),
        documents={f.name: spec.documents[n] for n, f in kept.items() if n in spec.documents},
        json_columns=[f.name for f in kept.values() if isinstance(f, JSONField)],
        types={f.name: spec.types[n] for n, f in kept.items() if n in spec.types},
        spec=spec,
    )


def _references(model: type[Model]) -> Iterator[tuple[str, type[Model]]]:
    for each in model._meta.concrete_fields:
        if isinstance(each.related_model, type):
            yield each.name, each.related_model


def _path(model: type[Model]) -> str:
    """The lookup from a model to its table's id, by way of its first reference."""
    if model is Table:
        return "pk"
    name, parent = next(_references(model))
    return f"{name}__{_path(parent)}"
