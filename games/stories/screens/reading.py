"""A whole adventure as text, for paper and for reading a ready-made one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from games.pictures.rules.keys import usable
from games.stories.rules.form import Box, as_typed, boxes_of
from games.stories.screens.fields import choices_for
from games.stories.screens.hooks import Shelved, hooks_of

UNTITLED_SCENE = "Untitled scene"
# A scene's heading, text and picture have places of their own on the page.
_PLACED = frozenset({"title", "aloud", "picture", "is_map", "finale", "scenes"})


class Item(NamedTuple):
    lead: str
    details: tuple[str, ...] = ()


class Passage(NamedTuple):
    """One field that is filled in, or a section with more `inside` it."""

    title: str
    text: str = ""
    items: tuple[Item, ...] = ()
    remarks: tuple[str, ...] = ()
    inside: tuple["Passage", ...] = ()


class Pin(NamedTuple):
    """The scenes that are played at one point of a map, as percentages across and down."""

    places: str
    x: int
    y: int


class Figure(NamedTuple):
    source: str
    width: int
    height: int
    pins: tuple[Pin, ...]

    @property
    def pin_size(self) -> int:
        return max(self.width, self.height) // 22


class SceneText(NamedTuple):
    title: str
    is_finale: bool
    aloud: str
    figure: Figure | None
    passages: tuple[Passage, ...]


class Reading(NamedTuple):
    passages: tuple[Passage, ...]
    # Each is printed once, however many scenes are played on it.
    maps: tuple[Figure, ...]
    scenes: tuple[SceneText, ...]


def reading(shelved: Shelved) -> Reading:
    cards, remarks = shelved.outline.scenes, hooks_of(shelved.snapshot).remarks
    maps = dict.fromkeys(card.picture for card in cards if card.is_map)
    scenes = (
        SceneText(
            title=card.title or UNTITLED_SCENE,
            is_finale=card.finale,
            aloud=card.aloud,
            figure=None if card.picture in maps else _figure(shelved, card.picture),
            passages=tuple(_passages(shelved, card, remarks(shelved, card))),
        )
        for card in cards
    )
    return Reading(
        tuple(_passages(shelved, shelved.outline, {})),
        tuple(filter(None, (_figure(shelved, key) for key in maps))),
        tuple(scenes),
    )


def _figure(shelved: Shelved, key: str) -> Figure | None:
    info = usable(key, shelved.snapshot.keepsakes, shelved.context.viewer.reader)
    if info is None:
        return None
    places: dict[tuple[int, int], list[str]] = {}
    for place, card in enumerate(shelved.outline.scenes, 1):
        if card.picture == key and card.is_map and card.area:
            left, top, right, bottom = card.area
            centre = round(50 * (left + right)), round(50 * (top + bottom))
            places.setdefault(centre, []).append(str(place))
    pins = tuple(Pin(", ".join(some), *centre) for centre, some in places.items())
    return Figure(f"{shelved.context.base}album/{key}/full.jpg", info.width, info.height, pins)


def _filled(shelved: Shelved, holder: Any) -> Iterator[tuple[Box, Any]]:
    """The fields that say something, with their words, or else their rows or section."""
    after_a_blank = False
    for name, box in boxes_of(holder).items():
        value = getattr(holder, name)
        # An untouched number after an empty name, as a clock's segments are, describes nothing.
        idle = after_a_blank and value == type(holder).model_fields[name].default
        after_a_blank = box.kind == "line" and not value
        if box.model and value:
            yield box, value
        elif not box.model and not idle and (typed := as_typed(box, value)):
            labels = {each.value: each.label for each in choices_for(shelved, holder, box)}
            lines = str(typed).split("\n") if box.kind == "lines" else [str(typed)]
            yield box, [labels.get(line, line) for line in lines]


def _passages(
    shelved: Shelved, holder: Any, remarks: Mapping[str, Sequence[str]]
) -> Iterator[Passage]:
    for box, value in _filled(shelved, holder):
        if box.name in _PLACED:
            continue
        passage = Passage(box.title, remarks=tuple(remarks.get(box.name, ())))
        if box.kind == "section":
            if inside := tuple(_passages(shelved, value, {})):
                yield passage._replace(inside=inside)
        elif box.kind == "rows":
            if items := tuple(filter(None, (_item(shelved, row) for row in value))):
                yield passage._replace(items=items)
        elif box.kind == "lines":
            yield passage._replace(items=tuple(Item("", (line,)) for line in value))
        elif box.kind == "tick":
            yield passage._replace(title="", text=box.title)
        else:
            yield passage._replace(text=value[0])


def _item(shelved: Shelved, row: Any) -> Item | None:
    """A row in a line: its first field in bold, and then the others."""
    if row == type(row)(id=row.id):
        return None
    lead, details = "", []
    first = next(iter(boxes_of(row)))
    for box, value in _filled(shelved, row):
        if box.model:
            value = [item.lead for each in value if (item := _item(shelved, each))]
        words = " / ".join(value)
        if box.name == first:
            lead = words
        elif box.name == "count":
            lead += f" × {words}" * (words != "1")
        elif box.kind == "tick":
            details.append(box.title)
        else:
            details.append(words if box.kind == "text" else f"{box.title}: {words}")
    wording = hooks_of(shelved.snapshot).wording.get(type(row))
    return Item(lead, tuple(filter(None, wording(row)) if wording else details))
