"""Finds the rules words and conditions in a description."""

import re
from collections.abc import Iterator
from functools import cache

from guild.fifth_edition import library
from guild.fifth_edition.vocabulary.entries import Rule

# These are so common that linking them would bury the words that a newcomer needs.
_EVERYDAY = ("rule:action", "rule:speed", "rule:modifier")
# In lower case these are ordinary words: a "history" of the place, to "cover" a hole.
_ONLY_AS_WRITTEN = frozenset(
    {"Strength", "History", "Insight", "Medicine", "Religion", "Survival", "Deception", "Wisdom"}
    | {"Intelligence", "Investigation", "Perception", "Persuasion", "DC", "AC", "HP", "CR"}
)


@cache
def _words() -> tuple[dict[str, str], re.Pattern[str]]:
    keys = {
        word: key
        for kind in ("rule", "condition")
        for key, rule in library.every(kind, Rule)
        for word in (rule.name, *rule.aliases)
        if key not in _EVERYDAY
    }
    # The longest first, so that "temporary hit points" is not taken for "hit points".
    options = (
        re.escape(word) if word in _ONLY_AS_WRITTEN else f"(?i:{re.escape(word)})"
        for word in sorted(keys, key=len, reverse=True)
    )
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(options)})(?![\w-])")
    return {word.lower(): key for word, key in keys.items()}, pattern


def pieces(text: str, seen: set[str]) -> Iterator[tuple[str, str]]:
    """The whole text in order, each piece with the key of its meaning or else "".

    A meaning in `seen` is not given again, and each that is given is added to it.
    """
    keys, pattern = _words()
    start = 0
    for found in pattern.finditer(text):
        if (key := keys.get(found[0].lower())) and key not in seen:
            seen.add(key)
            yield text[start : found.start()], ""
            yield found[0], key
            start = found.end()
    yield text[start:], ""
