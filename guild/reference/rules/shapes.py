"""The homebrew form's fields, worked out from the vocabulary's models.

Every field is rows of cells: one cell for a number, a row for each item of a list, two cells a row
for a mapping. Or else it is groups, each of which is a model with fields of its own.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel

from games.engine.content import Content
from guild.fifth_edition import phrases
from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.fifth_edition.vocabulary.actions import DOES, Action
from guild.fifth_edition.vocabulary.words import SUBJECTS, TRIGGERS
from guild.reference.rules.captions import CHALLENGES

_FOLDER = Path(__file__).parents[1] / "content"

# "one" and "fixed" have a single row, and "group" at most one group. A "led" pattern is its
# subject, and then its other words. In "pairs" a key comes once, and in "lists" once an item.
Layout = Literal["one", "fixed", "led", "rows", "pairs", "lists", "group", "groups"]
Options = tuple[tuple[str, str], ...]


class Wording(Content):
    label: str
    hint: str = ""
    show: Literal["always", "offered", "folded"] = "folded"
    always_in: str = ""
    holds: str = ""
    columns: tuple[str, ...] = ()
    # A row's place matters, and is shown after this word.
    numbered: str = ""


class Cell(NamedTuple):
    control: Literal["line", "story", "number", "switch", "select"]
    options: Options = ()
    holds: str = ""


class Shape(NamedTuple):
    name: str
    wording: Wording
    # As JSON has it. None also stands for a field that has to be filled in.
    default: Any
    layout: Layout
    cells: tuple[Cell, ...] = ()
    model: type[BaseModel] | None = None

    @property
    def grows(self) -> bool:
        return self.layout in ("rows", "pairs", "lists", "groups")

    def is_always_in(self, kind: str) -> bool:
        return self.wording.show == "always" or kind in self.wording.always_in.split()


@cache
def _content(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def _named(values: Iterator[str] | Mapping[str, object], holds: str = "") -> Options:
    names = _content("choices").get(holds, {})
    return tuple(
        (each, names.get(each) or phrases.capitalised(phrases.word(each))) for each in values
    )


def _listed(holds: str) -> Options:
    """The values of a field that its model leaves as any text or number."""
    lists = {
        "skill": _named(SKILLS),
        "test": _named(SKILLS) + _named(iter(ABILITIES)),
        "does": _named(DOES, holds),
        "good": tuple((key, good.name) for key, good in GOODS.items()),
        "challenge": tuple((f"{cr:g}", name) for cr, name in CHALLENGES.items()),
        "subject": tuple((key, phrases.capitalised(text)) for key, text in SUBJECTS.items()),
        "trigger": tuple((key, phrases.capitalised(text)) for key, text in TRIGGERS.items()),
    }
    return lists.get(holds, ())


def _alternatives(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _alternatives(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for each in get_args(annotation):
            yield from _alternatives(each)
    elif annotation is not NoneType:
        yield annotation


def _cell(annotation: Any, holds: str) -> Cell:
    first, *_ = types = list(_alternatives(annotation))
    if get_origin(first) is Literal:
        return Cell("select", _named((value for each in types for value in get_args(each)), holds))
    if first is bool:
        return Cell("switch")
    if first is not int and (options := _listed(holds)):
        return Cell("select", options, holds)
    return Cell("line", holds=holds) if first is str else Cell("number")


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _shape(model: type[BaseModel], name: str, wording: Wording) -> Shape:
    field, holds = model.model_fields[name], wording.holds
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    shape = Shape(name, wording, list(default) if type(default) is tuple else default, "one")
    bare = next(_alternatives(field.annotation))
    inner = get_args(bare)
    if _is_model(bare):
        return shape._replace(layout="group", model=bare)
    if get_origin(bare) is dict:
        value = next(_alternatives(inner[1]))
        listed = get_origin(value) is tuple
        keyed = next(_alternatives(inner[0])) is str
        cells = (
            _cell(inner[0], holds * keyed),
            _cell(get_args(value)[0] if listed else value, holds * (not keyed)),
        )
        return shape._replace(layout="lists" if listed else "pairs", cells=cells)
    if get_origin(bare) is tuple and inner[-1] is not Ellipsis:
        return shape._replace(layout="fixed", cells=tuple(_cell(each, holds) for each in inner))
    if get_origin(bare) is tuple and _is_model(inner[0]):
        return shape._replace(layout="groups", model=inner[0])
    if get_origin(bare) is tuple:
        return shape._replace(layout="rows", cells=(_cell(inner[0], holds),))
    if holds in ("subject", "trigger"):
        return shape._replace(layout="led", cells=(_cell(str, holds), _cell(str, "words")))
    prose = name in ("text", "table", "higher")
    return shape._replace(cells=(Cell("story") if prose else _cell(field.annotation, holds),))


def wordings(model: type[BaseModel]) -> dict[str, Wording]:
    """The model's own fields, and then those that it inherits."""
    found: dict[str, Wording] = {}
    for each in model.__mro__:
        for name, wording in _content("fields").get(each.__name__, {}).items():
            found.setdefault(name, Wording.model_validate(wording))
    if model is Action:
        # Nothing has been rolled before an action's own step.
        found["needs"] = found["needs"].model_copy(update={"show": "folded"})
    return found


@cache
def shapes(model: type[BaseModel]) -> tuple[Shape, ...]:
    """The name comes first, and groups last. A field with no wording yet is called by its name."""
    known = wordings(model)
    found = [
        _shape(model, name, known.get(name) or Wording(label=name.replace("_", " ").capitalize()))
        for name in dict.fromkeys((*known, *model.model_fields))
        if name in model.model_fields
    ]
    return tuple(
        sorted(found, key=lambda each: (each.name != "name", bool(each.model), each.name == "then"))
    )
