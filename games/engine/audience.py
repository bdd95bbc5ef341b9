"""Who may know each field of a stored document, declared on the field itself.

    class Game(StrictModel):
        title: Public[str] = ""
        notes: BySeat[dict[int, str]] = {}
        answer: Annotated[str, Secret(lambda game, seat: seat == game.asker)] = ""

A member's copy is made from these declarations, and a document with an undeclared field cannot
be registered, so a new field is never exported by default.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
_CONTAINERS = (dict, list, tuple, Union, UnionType)
_SCALARS = (str, int, float, bool, NoneType, ...)


class Audience:
    """Everyone. Models inside the field are still subject to their own declarations."""

    def known(self, holder: Any, name: str, seat: int) -> Any:
        """What a seat may know of the field of this name."""
        return getattr(holder, name)


@dataclass(frozen=True)
class Secret(Audience):
    """Seats that pass the test, given the model that holds the field. Others get its default."""

    admits: Callable[[Any, int], bool]

    def known(self, holder: Any, name: str, seat: int) -> Any:
        if self.admits(holder, seat):
            return getattr(holder, name)
        return type(holder).model_fields[name].get_default(call_default_factory=True)


@dataclass(frozen=True)
class SecretItems(Audience):
    """For a dict: each item is there for the seats that pass the test, given its key and value."""

    admits: Callable[[Any, Any, int], bool]

    def known(self, holder: Any, name: str, seat: int) -> Any:
        items = getattr(holder, name).items()
        return {key: value for key, value in items if self.admits(key, value, seat)}


@dataclass(frozen=True)
class Masked(Audience):
    """For a secret that play cannot go on without: its stand-in, given the holder and the seat."""

    stand_in: Callable[[Any, int], Any]

    def known(self, holder: Any, name: str, seat: int) -> Any:
        return self.stand_in(holder, seat)


Public: TypeAlias = Annotated[T, Audience()]
# A dict whose keys are seats. Each seat knows its own item.
BySeat: TypeAlias = Annotated[T, SecretItems(lambda key, value, seat: key == seat)]
# The server's own bookkeeping, which no seat knows.
Private: TypeAlias = Annotated[T, Secret(lambda holder, seat: False)]


def known_to(seat: int, document: M) -> M:
    """Only what the seat may know. Every test is given the whole, uncut holder.

    What has no secrets in it is shared with the document, and not copied.
    """
    fields = _guarded(type(document)).items()
    known = {name: _within(each.known(document, name, seat), seat) for name, each in fields}
    return document.model_copy(update=known) if known else document


def _within(value: Any, seat: int) -> Any:
    if isinstance(value, BaseModel):
        return known_to(seat, value)
    if isinstance(value, dict):
        return {key: _within(each, seat) for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_within(each, seat) for each in value)
    return value


@cache
def _audiences(model: type[BaseModel]) -> dict[str, Audience]:
    found = {}
    for name, field in model.model_fields.items():
        declared = [each for each in field.metadata if isinstance(each, Audience)]
        if len(declared) != 1:
            raise TypeError(
                f"{model.__name__}.{name} needs one audience, such as Public[...] or BySeat[...]."
            )
        found[name] = declared[0]
    return found


@cache
def _guarded(model: type[BaseModel]) -> dict[str, Audience]:
    """The fields that are secret, or may have a secret inside."""
    return {
        name: audience
        for name, audience in _audiences(model).items()
        if type(audience) is not Audience or not _is_open(model.model_fields[name].annotation)
    }


def _is_open(annotation: Any) -> bool:
    """Whether no value of this type can hold a secret. When in doubt, as of `Any`, one can."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _is_open(arguments[0])
    if arguments:
        return origin is Literal or (origin in _CONTAINERS and all(map(_is_open, arguments)))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return not _guarded(annotation)
    return annotation in _SCALARS


def check_declared(model: type[BaseModel]) -> None:
    """Raise TypeError if the model, or any inside it, has a field with no audience."""
    for name in _audiences(model):
        for inner in _models_in(model.model_fields[name].annotation):
            check_declared(inner)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
