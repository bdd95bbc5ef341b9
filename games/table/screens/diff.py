"""The patch between two drawings of a screen."""

from collections.abc import Callable
from typing import TypeAlias

from games.engine.regions import Region, Stack
from games.table.screens.render import fingerprint, html

# [id, html] morphs an element. [id, {name: value}] sets some of its attributes. [id, [child, ...]]
# sets its children: each is HTML, the id of one that it has, or a count of its first.
Patch: TypeAlias = tuple[str, str | dict[str, str] | list[str | int]]
# Gives a region's HTML, perhaps deflated, given whether it is being added to a stack. It is called
# in the order of the patch.
Encode: TypeAlias = Callable[[Region, bool], str]


def plain(region: Region, added: bool) -> str:
    return html(region)


def patches(old: Region | None, new: Region, encode: Encode = plain) -> list[Patch]:
    found: list[Patch] = []
    if old != new:
        _compare(old, new, found, encode)
    return found


def _compare(old: Region | None, new: Region, found: list[Patch], encode: Encode) -> None:
    if (
        type(new) is not Stack
        or type(old) is not Stack
        or old.tag != new.tag
        or old.attributes != new.attributes
    ):
        found.append((new.id, encode(new, False)))
        return
    if old.css != new.css:
        found.append((new.id, {"class": new.css, "data-v": fingerprint(new)}))
    old_children, new_children = old.children, new.children
    if len(old_children) == len(new_children):
        changed = []
        for was, now in zip(old_children, new_children):  # noqa: B905
            if was is not now and was != now:
                if was.id != now.id:
                    break
                changed.append((was, now))
        else:
            for was, now in changed:
                _compare(was, now, found, encode)
            return
    if old_children and new_children and _shifted(old, new, found, encode):
        return
    before = {child.id: child for child in old_children}
    for child in new_children:
        if before.get(child.id, child) != child:
            _compare(before[child.id], child, found, encode)
    found.append(
        (
            new.id,
            [child.id if child.id in before else encode(child, True) for child in new_children],
        )
    )


def _shifted(old: Stack, new: Stack, found: list[Patch], encode: Encode) -> bool:
    """A shortcut for the journal: a child is added at the top, and perhaps the last is dropped."""
    old_children, new_children = old.children, new.children
    footer = [new_children[-1].id] if old_children[-1].id == new_children[-1].id else []
    kept = len(new_children) - 1 - len(footer)
    if kept < 1 or new_children[1 : kept + 1] != old_children[:kept]:
        return False
    for moved in old_children[kept:]:
        if moved.id == new_children[0].id:
            return False
    if footer and old_children[-1] != new_children[-1]:
        _compare(old_children[-1], new_children[-1], found, encode)
    found.append((new.id, [encode(new_children[0], True), kept, *footer]))
    return True
