"""Cut a row down to what one member may know, going by the audiences that are declared."""

from collections.abc import Iterable
from functools import cache

from pydantic import BaseModel

from games.engine.audience import check_declared, known_to
from games.table.archive.export_spec import Chosen, Reader, Row
from games.table.archive.sections import FileSection


def known_row(section: FileSection, row: Row, reader: Reader) -> Row | None:
    """None if the reader may not know that there is such a row."""
    check_audiences(section)
    known = dict(row)
    for group in section.spec.audiences[section.model]:
        if group.admits and not group.admits(row, reader):
            if group.stand_in is None:
                return None
            known |= _defaults(section, group.names) | group.stand_in(reader)
    for column, document in section.documents.items():
        model = document.models()[row[document.by]] if isinstance(document, Chosen) else document
        if known[column] is not None and model not in section.spec.content:
            cut = known_to(reader.seat, model.model_validate(known[column]))
            known[column] = cut.model_dump(mode="json")
    return known


@cache
def _defaults(section: FileSection, names: str) -> Row:
    return {
        name: None if name in section.documents else section.columns[name].get_default()
        for name in names.split()
    }


@cache
def check_audiences(section: FileSection) -> None:
    """Raise TypeError if a column, or a field of a document, has no audience."""
    groups = section.spec.audiences.get(section.model, ())
    declared = {name for group in groups for name in group.names.split()}
    if odd := sorted((section.columns.keys() - section.references.keys()) ^ declared):
        raise TypeError(f"{section.name}.{odd[0]} needs an audience in its app's ExportSpec.")
    for document in section.documents.values():
        for model in _models(document):
            if model not in section.spec.content:
                check_declared(model)


def _models(document: type[BaseModel] | Chosen) -> Iterable[type[BaseModel]]:
    return document.models().values() if isinstance(document, Chosen) else [document]
