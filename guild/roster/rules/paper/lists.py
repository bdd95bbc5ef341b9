"""A box that holds a list: "Shield, Hex (1), arm (treated)"."""

import re
from collections.abc import Callable, Container, Iterable
from functools import lru_cache

from games.engine.refusal import Refusal
from games.engine.text import folded, plain_punctuation
from guild.fifth_edition.spelling import Index, read_as, words_of

MOST_IN_A_LIST = 350
LONGEST_ITEM = 160
# Brackets, quotation marks and a thousands separator keep a comma from ending an item.
_ITEM = re.compile(r"""(?:\([^()]*\)|["“”][^"“”]*["“”]|\d,(?=\d{3}\b)|[^,;])+""")
_BRACKET = re.compile(r"\(([^()]*)\)$")
_BULLET = re.compile(r"^(?:[-–—*•·]|\d{1,2}[.)])\s+|^•")
# What people write in a box that they have nothing for.
_NOTHING = re.compile(r"none( yet)?\.?|nothing|no|nil|n/a|0|-+")


def _items_of(line: str) -> list[str]:
    parts = (" ".join(part.split()) for part in _ITEM.findall(_BULLET.sub("", line)))
    return [part for part in parts if part and not _NOTHING.fullmatch(folded(part))]


def lines_in(text: str, whole: Container[str] = ()) -> list[list[str]]:
    """Each line's items. It is split at commas, unless it is in `whole`, folded."""
    lines = [
        [" ".join(line.split())] if folded(line) in whole else _items_of(line)
        for line in map(str.strip, text.splitlines())
    ]
    if sum(map(len, lines)) > MOST_IN_A_LIST:
        raise Refusal(f"A list holds at most {MOST_IN_A_LIST} things. Take some out.")
    if long := next((each for line in lines for each in line if len(each) > LONGEST_ITEM), None):
        raise Refusal(f"“{long[:30]}…” is too long for one thing. Put commas between things.")
    return [line for line in lines if line]


def items_in(text: str) -> list[str]:
    return [each for line in lines_in(text) for each in line]


def joined(items: Iterable[str]) -> str:
    """So that `items_in` gives them back."""
    return ", ".join(f"“{each}”" if _items_of(each) != [each] else each for each in items)


def unquoted(item: str) -> str:
    return item.strip('"“” ') or item


def bracketed(item: str) -> tuple[str, str]:
    """What comes before a closing bracket, and what is in it."""
    bracket = _BRACKET.search(item)
    if bracket is None or not bracket.start():
        return item, ""
    return item[: bracket.start()].strip(), bracket[1].strip()


def tags_of(item: str, tag: re.Pattern[str]) -> tuple[str, list[str]]:
    """Take what fits `tag` out of a closing bracket: "Wand (attuned, 3 charges)"."""
    name, inside = bracketed(item)
    parts = [part.strip() for part in inside.split(",")]
    tags = [folded(part) for part in parts if tag.fullmatch(folded(part))]
    rest = ", ".join(part for part in parts if folded(part) not in tags)
    if not tags:
        return item, []
    return tagged(name, rest), tags


def tagged(name: str, *tags: str) -> str:
    said = ", ".join(filter(None, tags))
    return f"{name} ({said})" if said else name


# Every reading of a form looks among the same hundreds of spells and features.
_index = lru_cache(maxsize=16)(Index)


class Names:
    """Keys by name, forgiving a slip of the thumb unless the name is in quotation marks."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """Each is a name and its key. Of two with one name, the first wins."""
        pairs = tuple(names)
        self._index, self._names = _index(pairs), {key: name for name, key in reversed(pairs)}

    def exactly(self, typed: str) -> str | None:
        return next(iter(self._index.find(words_of(typed))), None)

    def find(self, typed: str, remark: Callable[[str], None]) -> str | None:
        if (key := self.exactly(typed)) or plain_punctuation(typed).startswith('"'):
            return key
        near = self._index.find(words_of(typed), near=True)
        if len(near) != 1:
            return None
        remark(read_as(typed, self._names[near[0]]))
        return near[0]
