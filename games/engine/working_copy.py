"""The copy of a state that moves change in place, kept from tap to tap.

It uses dirty tracking: its dicts and lists, and the `__dict__` of each of its models, note where
they are written to. So a tap dumps and copies again only what its move touched.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from enum import Enum
from operator import is_
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from pydantic import BaseModel

S = TypeVar("S", bound=BaseModel)
Path: TypeAlias = tuple[Any, ...]
# Paths as a tree, in the form of pydantic's `include`. True is the whole of a part.
Parts: TypeAlias = "dict[Any, Parts] | Literal[True]"

# Pydantic's word for every key. In a path it stands for any place in a list, which is one value,
# as it is to undo. A dict that really has this key is taken whole too.
_EVERY = "__all__"


class _Dict(dict[Any, Any]):
    __slots__ = ("original", "path", "written")
    # If it is a model's `__dict__`, the model that it was copied from.
    original: Any
    path: Path
    written: list[Path]

    def __reduce__(self) -> tuple[Any, ...]:
        """Its copies, such as `model_copy` makes, are ordinary."""
        return dict, (dict(self),)


class _List(list[Any]):
    __slots__ = ("path", "written")
    path: Path
    written: list[Path]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _noting_a_key(method: Callable[..., Any]) -> Callable[..., Any]:
    def write(self: _Dict, key: Any, *arguments: Any) -> Any:
        self.written.append((*self.path, key))
        return method(self, key, *arguments)

    return write


def _noting_the_whole(method: Callable[..., Any]) -> Callable[..., Any]:
    def write(self: _Dict | _List, /, *arguments: Any, **options: Any) -> Any:
        self.written.append(self.path)
        return method(self, *arguments, **options)

    return write


for _name in ("__setitem__", "__delitem__", "pop", "setdefault"):
    setattr(_Dict, _name, _noting_a_key(getattr(dict, _name)))
for _name in ("__ior__", "clear", "popitem", "update"):
    setattr(_Dict, _name, _noting_the_whole(getattr(dict, _name)))
for _name in (
    *("__setitem__", "__delitem__", "__iadd__", "__imul__"),
    *("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"),
):
    setattr(_List, _name, _noting_the_whole(getattr(list, _name)))

_PLAIN = frozenset({str, int, bool, float, type(None)})


def _is_frozen(model: BaseModel) -> bool:
    return bool(model.model_config.get("frozen"))


def _tracked(value: Any, path: Path, written: list[Path]) -> Any:
    """A deep copy that notes its writes, and shares whatever is immutable."""
    copy: Any
    if type(value) in _PLAIN or isinstance(value, Enum):
        return value
    if type(value) is dict:
        copy = _Dict(value)
        for key, each in value.items():
            if type(each) not in _PLAIN:
                dict.__setitem__(copy, key, _tracked(each, (*path, key), written))
    elif isinstance(value, BaseModel):
        if _is_frozen(value):
            return value
        # By the pickle protocol, which takes the `__dict__` that it is given.
        copy, pickled = object.__new__(type(value)), value.__getstate__()
        copy.__setstate__(pickled | {"__dict__": _tracked(vars(value), path, written)})
        copy.__dict__.original = value
        return copy
    elif type(value) in (list, tuple):
        items = [_tracked(each, (*path, _EVERY), written) for each in value]
        if type(value) is tuple:
            return value if all(map(is_, items, value)) else tuple(items)
        copy = _List(items)
    else:
        # Anything else, such as a set, counts as written by every move.
        written.append(path)
        return deepcopy(value)
    copy.path, copy.written = path, written
    return copy


def _fields(part: Any) -> Any:
    return part if isinstance(part, dict) else vars(part)


def changed_parts(old: BaseModel, new: BaseModel) -> Parts:
    """Where a state may differ from an earlier one of the same tap. A working copy has noted it."""
    fields = vars(new)
    if isinstance(fields, _Dict) and not fields.path:
        return _as_a_tree(fields.written)
    return _as_a_tree(_differences(old, new, ()))


def origin(model: S) -> tuple[S, set[str]] | None:
    """What a model in a working copy was copied from, and the only fields that may differ.

    None if that is not known, as for anything in a list.
    """
    fields = vars(model)
    if not isinstance(fields, _Dict) or _EVERY in fields.path:
        return None
    path, names = fields.path, set()
    for each in fields.written:
        # It has been replaced, or is inside a part that is copied afresh.
        if each == path[: len(each)]:
            return None
        if each[: len(path)] == path:
            names.add(each[len(path)])
    return fields.original, names


def _differences(old: Any, new: Any, path: Path) -> Iterator[Path]:
    if old is new or old == new:
        return
    mutable = isinstance(new, BaseModel) and not _is_frozen(new)
    if type(old) is not type(new) or not (mutable or isinstance(new, dict)):
        yield path
        return
    was, now = _fields(old), _fields(new)
    yield from ((*path, key) for key in was.keys() ^ now.keys())
    for key, part in was.items():
        if now.get(key, part) is not part:
            yield from _differences(part, now[key], (*path, key))


def _as_a_tree(paths: Iterable[Path]) -> Parts:
    root: dict[Any, Any] = {}
    for path in paths:
        holder, key = root, None
        for step in path:
            if step == _EVERY or holder.setdefault(key, {}) is True:
                break
            holder, key = holder[key], step
        holder[key] = True
    parts: Parts = root.get(None, {})
    return parts


class WorkingCopy(Generic[S]):
    def __init__(self, state: S) -> None:
        self._written: list[Path] = []
        self.state: S = _tracked(state, (), self._written)

    def dump(self, document: dict[str, Any]) -> dict[str, Any]:
        """Its state as JSON's types, sharing the rest with the document of what it began with."""
        parts = _as_a_tree(self._written)
        dumped = self.state.model_dump(mode="json", include=None if parts is True else parts)
        patched: dict[str, Any] = _patched(document, dumped, self.state, parts)
        return patched

    def change(self, old: S, new: S) -> None:
        """Change from one state to another, as a move would, by writing only where they differ."""
        paths = list(_differences(old, new, ()))
        self.state = self._followed(self.state, new, _as_a_tree(paths), (), ends=False)
        self._written += paths

    def follow(self, state: S) -> None:
        """Become equal to the state that the move made or, if it was refused, began with.

        Each written part is copied afresh, even if it is equal, because the move may have put
        one object in two places, or one there that a snapshot holds.
        """
        parts = _as_a_tree(self._written)
        self._written.clear()
        self.state = self._followed(self.state, state, parts, (), ends=True)

    def _followed(self, copy: Any, original: Any, parts: Parts, path: Path, *, ends: bool) -> Any:
        """If this `ends` the move, the next begins from `original`."""
        if parts is True:
            return _tracked(original, path, self._written)
        ours, theirs = _fields(copy), _fields(original)
        for key, inner in parts.items():
            if key in theirs:
                part = self._followed(ours.get(key), theirs[key], inner, (*path, key), ends=ends)
                dict.__setitem__(ours, key, part)
            else:
                dict.pop(ours, key, None)
        if ends and ours is not copy:
            ours.original = original
        # A key has moved, or validation has changed its type.
        return copy if [*ours] == [*theirs] else _tracked(original, path, self._written)


def _patched(old: Any, dumped: Any, copy: Any, parts: Parts) -> Any:
    if parts is True:
        return dumped
    new, fields = dict(old), _fields(copy)
    for key, inner in parts.items():
        if (name := str(key)) in dumped:
            new[name] = _patched(old.get(name), dumped[name], fields.get(key), inner)
    # A dict may have lost keys, and keeps their order.
    return {name: new[name] for name in map(str, copy)} if copy is fields else new
