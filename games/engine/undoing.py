"""Selective undo as a pure function: what has to go with an entry, and the state afterwards."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.engine.diffs import ID, Change, Document

Path = tuple[str, ...]


class StepKind(Enum):
    # Its old values are stored, so it can go with whatever it depends on.
    REVERTIBLE = auto()
    # It stays, unless the part that it was typed into goes.
    WORDS = auto()
    # Nothing that it depends on can be undone.
    FINAL = auto()


class UndoStep(NamedTuple):
    """An entry, as undo sees it."""

    number: int
    kind: StepKind
    changes: Sequence[Change]
    # What it changed or read.
    paths: Sequence[Path]


class Undoing(NamedTuple):
    document: Document
    # The numbers of the entries of typed words that had nowhere left to be.
    words_lost: frozenset[int]


class _Parts:
    """A set of paths, with their prefixes, so that an overlap is found without a search."""

    def __init__(self) -> None:
        self._paths: set[Path] = set()
        self._prefixes: set[Path] = set()

    def add(self, changes: Iterable[Change]) -> None:
        for change in changes:
            path = tuple(change["path"])
            self._paths.add(path)
            self._prefixes.update(_prefixes(path))

    def overlap(self, path: Path) -> bool:
        return path in self._prefixes or not self._paths.isdisjoint(_prefixes(path))


def _prefixes(path: Path) -> list[Path]:
    return [path[:length] for length in range(len(path) + 1)]


def with_dependents(steps: Sequence[UndoStep], chosen: Collection[int]) -> list[UndoStep]:
    """The chosen steps, and all that depend on them however indirectly. Steps run oldest first."""
    changed, going = _Parts(), []
    for step in steps:
        if step.kind is not StepKind.WORDS and (
            step.number in chosen or any(map(changed.overlap, step.paths))
        ):
            going.append(step)
            changed.add(step.changes)
    return going


def undone(document: Document, steps: Sequence[UndoStep], going: Sequence[UndoStep]) -> Undoing:
    """Put back what `going` changed, newest first, around the words typed in later `steps`.

    The result shares the rest with `document`, by path copying.
    """
    result, numbers = dict(document), {step.number for step in going}
    typed: dict[Path, list[int]] = {}
    lost: set[int] = set()
    for step in reversed(steps):
        if step.kind is StepKind.WORDS:
            for path in step.paths:
                typed.setdefault(path, []).append(step.number)
        elif step.number in numbers:
            for change in step.changes:
                lost.update(_revert(result, change, _replaced(step), typed))
    return Undoing(result, frozenset(lost))


def _replaced(step: UndoStep) -> set[Path]:
    """Format 1 stored a part that was replaced whole as a change to each of its keys."""
    return {tuple(change["path"][:-1]) for change in step.changes if change["path"][-1] == ID}


def _revert(
    document: Document, change: Change, replaced: set[Path], typed: dict[Path, list[int]]
) -> Iterator[int]:
    """Put back one value, unless it has been typed over. Yields the words that go with it."""
    path = tuple(change["path"])
    holder = document
    for key in path[:-1]:
        if not isinstance(holder.get(key), dict):
            # A change of seats has taken it away already.
            return
        holder[key] = dict(holder[key])
        holder = holder[key]
    above = _prefixes(path)
    if replaced.isdisjoint(above) and not typed.keys().isdisjoint(above):
        return
    inside = [each for each in typed if each[: len(path)] == path]
    if inside and "old" not in change and _is_only_text(holder.get(path[-1])):
        return
    for each in inside:
        yield from typed.pop(each)
    if "old" in change:
        holder[path[-1]] = change["old"]
    else:
        holder.pop(path[-1], None)


def _is_only_text(part: object) -> bool:
    """Such as a page of notes, which can stand without the entry that began it."""
    return isinstance(part, dict) and all(isinstance(value, str) for value in part.values())
