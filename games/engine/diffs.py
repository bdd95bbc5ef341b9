"""The difference that one entry made to a game's state, and how to take it back."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any, NotRequired, TypedDict

from pydantic import BaseModel

from games.engine.working_copy import Parts, changed_parts

Document = dict[str, Any]
# A part whose `number` changes is another thing in the same place, and is replaced whole.
ID = "number"
_ABSENT = object()


class Change(TypedDict):
    """A key that was added has no `old`, and one that was removed has no `new`."""

    path: list[str]
    old: NotRequired[Any]
    new: NotRequired[Any]


def between(old: Document, new: Document, path: Sequence[str] = ()) -> Iterator[Change]:
    for key, was in old.items():
        if key not in new:
            yield {"path": [*path, key], "old": was}
        elif was is not (now := new[key]) and was != now:
            if isinstance(was, dict) and isinstance(now, dict) and was.get(ID) == now.get(ID):
                yield from between(was, now, (*path, key))
            else:
                yield {"path": [*path, key], "old": was, "new": now}
    for key, now in new.items():
        if key not in old:
            yield {"path": [*path, key], "new": now}


def between_models(old: BaseModel, new: BaseModel, fields: Collection[str]) -> Iterator[Change]:
    """The same, for some fields of a state as it was earlier in a move, and as it is now.

    It dumps only what may have changed, which is quicker.
    """
    changed = changed_parts(old, new)
    parts: Any = set(fields)
    if changed is not True:
        parts = {name: _with_replaced(changed[name]) for name in fields if name in changed}
    was, now = (each.model_dump(mode="json", include=parts) for each in (old, new))
    return between(was, now)


def _with_replaced(parts: Parts) -> Parts:
    if parts is True or ID in parts:
        return True
    return {key: _with_replaced(inner) for key, inner in parts.items()}


def touches(changes: Iterable[Change], paths: Sequence[Sequence[str]]) -> bool:
    """Whether any change is at, inside or around any of these paths."""
    return any(
        all(ours == theirs for ours, theirs in zip(change["path"], path, strict=False))
        for change in changes
        for path in paths
    )


def reverted(document: Document, changes: Iterable[Change]) -> Document:
    result = deepcopy(document)
    for change in changes:
        *parents, key = change["path"]
        holder = result
        for parent in parents:
            holder = holder[parent]
        if "old" in change:
            holder[key] = change["old"]
        else:
            del holder[key]
    return result


def grafted(valid: Any, old: Any, new: Any) -> tuple[Any, Any]:
    """`new` as a document, and as input for validation, both sharing what is unchanged.

    `valid` is `old` as a model. Its untouched parts need no validating again, and they stay the
    same objects, so that memoised views can compare them by identity.
    """
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new, new
    parts = vars(valid) if isinstance(valid, BaseModel) else {str(k): v for k, v in valid.items()}
    document, given = dict(new), dict(new)
    for key, now in new.items():
        if (was := old.get(key, _ABSENT)) is now:
            given[key] = parts[key]
        elif was == now:
            document[key], given[key] = was, parts[key]
        elif was is not _ABSENT:
            document[key], given[key] = grafted(parts[key], was, now)
    return document, given
