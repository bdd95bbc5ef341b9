"""Taking a job back to an earlier moment. Only the characters and foes concerned are copied."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

from games.engine.diffs import Change, between
from games.engine.working_copy import changed_parts
from guild.job.rules.state import Job

# All that a resolved move can change.
PARTS = {"members", "foes", "fight", "call", "clock", "legend_rerolls"}
# The parts that hold creatures, and the type of their keys.
_KEYS = {"members": int, "foes": str}
# In the form of pydantic's `include`: some parts, whole or by creature.
Reach: TypeAlias = dict[str, Any]


def _reach(paths: Iterable[Sequence[Any]]) -> Reach:
    found: dict[str, set[Any] | Literal[True]] = {}
    for part, *inside in (path for path in paths if path[0] in PARTS):
        if part not in _KEYS or not inside:
            found[part] = True
        elif (keys := found.setdefault(part, set())) is not True:
            keys.add(_KEYS[part](inside[0]))
    return found


def _written(job: Job, began: Job) -> Iterator[tuple[Any, ...]]:
    """The parts and the creatures that this tap may have changed."""
    changed = changed_parts(began, job)
    for part in PARTS:
        keys = changed is True or changed.get(part, {})
        if part in _KEYS and isinstance(keys, dict):
            yield from ((part, key) for key in keys)
        elif keys:
            yield (part,)


def _put(job: Job, document: dict[str, Any], reach: Reach) -> None:
    source = Job.model_validate(document)
    for part, keys in reach.items():
        if keys is True:
            setattr(job, part, getattr(source, part))
        else:
            ours, theirs = getattr(job, part), getattr(source, part)
            for key in keys:
                if key in theirs:
                    ours[key] = theirs[key]
                else:
                    ours.pop(key, None)


class Trail:
    """Follows a job through the moves that one tap plays again."""

    def __init__(self, job: Job, began: Job) -> None:
        self._job, self._began = job, began
        self._paths = {*_written(job, began)}
        self._reach = _reach(self._paths)
        self._latest = job.model_dump(mode="json", include=self._reach)

    def _catch_up(self) -> None:
        """What has been written to for the first time was as the tap `began`."""
        self._paths.update(_written(self._job, self._began))
        known, self._reach = self._reach, _reach(self._paths)
        for part, keys in self._reach.items():
            had = known.get(part, set())
            if had is not True and keys != had:
                new = {part: True if keys is True else keys - had}
                was = self._began.model_dump(mode="json", include=new)[part]
                self._latest[part] = was | self._latest[part] if had else was

    def changes(self) -> list[Change]:
        """Since it was last asked."""
        self._catch_up()
        was, self._latest = self._latest, self._job.model_dump(mode="json", include=self._reach)
        return list(between(was, self._latest))

    def take_back(self) -> None:
        """Whatever has been done since then."""
        self._catch_up()
        _put(self._job, self._latest, self._reach)


def rewind(job: Job, changes: Sequence[dict[str, Any]]) -> None:
    """Take changes back, in this order. A ValueError if anything else has since overwritten one."""
    reach = _reach(change["path"] for change in changes)
    document = job.model_dump(mode="json", include=reach)
    for change in changes:
        *parents, key = change["path"]
        holder: Any = document
        for parent in parents:
            holder = holder.get(parent) if isinstance(holder, dict) else None
        if not isinstance(holder, dict) or holder.get(key) != change.get("new"):
            raise ValueError("It has changed since.")
        holder.pop(key, None)
        holder.update({key: change["old"]} if "old" in change else {})
    _put(job, document, reach)
