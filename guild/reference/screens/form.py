"""The homebrew form, and the preview beside it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import BaseModel

from games.engine.text import listing
from guild.fifth_edition.phrases import capitalised
from guild.fifth_edition.vocabulary.entries import Entry, Feature, Spell
from guild.reference.rules import figures
from guild.reference.rules.drafts import Draft, Row, name_in
from guild.reference.rules.names import Names
from guild.reference.rules.shapes import Cell, Options, Shape, shapes

# With more groups than this in a field, only the one being worked on is unfolded.
_MOST_OPEN = 2


class Box(NamedTuple):
    name: str
    label: str
    control: str
    value: str
    options: Options
    # The id of its list of suggestions.
    suggests: str
    focused: bool


class RowView(NamedTuple):
    boxes: tuple[Box, ...]
    # Its path, if it can be removed.
    removes: str


class Offer(NamedTuple):
    """A button that adds a field, a row or a group."""

    path: str
    label: str


class FieldView(NamedTuple):
    path: str
    label: str
    hint: str
    layout: str
    rows: tuple[RowView, ...]
    groups: tuple["GroupView", ...]
    grows: bool
    problem: str


class GroupView(NamedTuple):
    path: str
    title: str
    open: bool
    focused: bool
    problem: str
    fields: tuple[FieldView, ...]
    # Fields that hold groups. They come after the buttons, so those stay beside their own fields.
    nested: tuple[FieldView, ...]
    offered: tuple[Offer, ...]
    folded: tuple[Offer, ...]


def _options(cell: Cell, value: str, optional: bool) -> Options:
    """A value that is not listed, such as two subjects at once, is offered as well."""
    names = dict(cell.options)
    listed = ((("", "—"),) if optional or not value else ()) + cell.options
    if cell.holds == "subject":
        both = ("attack|save", "attack|check", "save|check", "attack|save|check")
        listed += tuple((each, _several(each, names)) for each in both)
    if value and value not in dict(listed):
        listed += ((value, _several(value, names)),)
    return listed


def _several(value: str, names: Mapping[str, str]) -> str:
    return capitalised(listing(names.get(each, each) for each in value.split("|")).lower())


@dataclass
class FormWriter:
    kind: str
    names: Names
    # The path of what has just been added or removed, or else of what is wrong.
    focus: str = ""
    problem: str = ""
    # The lists of suggestions that the form has needed, by id.
    lists: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def _suggests(self, cell: Cell) -> str:
        if cell.control != "line" or not cell.holds:
            return ""
        if (name := f"suggested-{cell.holds}") not in self.lists:
            self.lists[name] = tuple(self.names.suggestions(cell.holds).values())
        return name if self.lists[name] else ""

    def _row(self, shape: Shape, path: str, at: int, rows: list[Row]) -> RowView:
        wording, optional = shape.wording, shape.default in (None, "") or shape.grows
        place = f"{wording.numbered or wording.label} {at + 1}" if shape.grows else wording.label
        focused = path == self.focus and at == len(rows) - 1
        boxes = (
            Box(
                name=f"{path}.{at}.{n}",
                label=wording.columns[n] if wording.columns else place,
                control=cell.control,
                value=value,
                options=_options(cell, value, optional) if cell.options else (),
                suggests=self._suggests(cell),
                focused=focused and not n,
            )
            for n, (cell, value) in enumerate(zip(shape.cells, rows[at], strict=True))
        )
        stays = shape.is_always_in(self.kind) and len(rows) == 1
        return RowView(tuple(boxes), "" if stays else f"{path}.{at}")

    def _groups(self, shape: Shape, path: str, drafts: list[Draft]) -> Iterator[GroupView]:
        for at, draft in enumerate(drafts):
            assert shape.model
            title = shape.wording.label + (f" {at + 1}" if shape.grows else "")
            title += f": {name_in(draft)}" if name_in(draft) else ""
            added = path == self.focus and at == len(drafts) - 1 and not self.problem
            group = self.group(shape.model, draft, f"{path}.{at}", title)
            within = f"{self.focus}.".startswith(f"{group.path}.")
            yield group._replace(
                open=added or within or len(drafts) <= _MOST_OPEN, focused=added or group.focused
            )

    def _field(self, shape: Shape, path: str, typed: list[Row] | list[Draft]) -> FieldView:
        rows = [each for each in typed if isinstance(each, list)]
        return FieldView(
            path=path,
            label=shape.wording.label,
            hint=shape.wording.hint,
            layout="numbered" if shape.wording.numbered else shape.layout,
            rows=tuple(self._row(shape, path, at, rows) for at in range(len(rows))),
            groups=tuple(self._groups(shape, path, [e for e in typed if isinstance(e, dict)])),
            grows=shape.grows,
            problem=self.problem if path == self.focus else "",
        )

    def group(
        self, model: type[BaseModel], draft: Draft, path: str = "", title: str = ""
    ) -> GroupView:
        fields: dict[bool, list[FieldView]] = {False: [], True: []}
        offers: dict[bool, list[Offer]] = {False: [], True: []}
        for shape in shapes(model):
            here = f"{path}.{shape.name}".lstrip(".")
            if draft[shape.name] or shape.is_always_in(self.kind):
                fields[bool(shape.model)].append(self._field(shape, here, draft[shape.name]))
            else:
                offers[shape.wording.show == "offered"].append(Offer(here, shape.wording.label))
        focused = bool(path) and path == self.focus
        return GroupView(
            path=path,
            title=title,
            open=True,
            focused=focused,
            problem=self.problem if focused else "",
            fields=tuple(fields[False]),
            nested=tuple(fields[True]),
            offered=tuple(offers[True]),
            folded=tuple(offers[False]),
        )


def cautions(entry: Entry, names: Names) -> tuple[str, ...]:
    return _unowned(entry, names) or _without_an_ability(entry, names)


def _without_an_ability(entry: Entry, names: Names) -> tuple[str, ...]:
    """An option in a group has the ability of the feature that offers it."""
    if not isinstance(entry, Feature) or entry.ability or entry.group:
        return ()
    casters = [row for row in names.tables.classes if row.facts.casting_ability]
    owners = {row.facts.name for row in casters}
    owners |= {each.facts.name for row in casters for each in row.archetypes}
    if entry.owner in owners or not figures.needs_an_ability(entry):
        return ()
    return ("No ability is added to its rolls or its DC. Add “Ability for its rolls”.",)


def _unowned(entry: Entry, names: Names) -> tuple[str, ...]:
    """Why nobody would get it. It can be saved all the same, since a class may be added later."""
    if isinstance(entry, Feature) and not (entry.owner or entry.group):
        return ("It belongs to nobody, so no character gets it.",)
    if isinstance(entry, Spell) and not entry.classes:
        return ("No class has it, so only monsters, items and features can cast it.",)
    named = [entry.owner] if isinstance(entry, Feature) and entry.owner else []
    named += entry.classes if isinstance(entry, Spell) else ()
    known = names.suggestions("class" if isinstance(entry, Spell) else "owner")
    return tuple(
        f"The guild has no “{name}” yet. Add it in the Neighbourhood, or check the spelling."
        for name in named
        if name not in known
    )
