"""Find entries by name, however it is spelt; and then by what their descriptions say."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from guild.fifth_edition import library
from guild.reference.rules import index
from guild.reference.rules.captions import GOOD
from guild.reference.rules.index import Hit, Indexed
from guild.reference.rules.spelling import folded

OWN = "own"
# In this order where two match equally well.
KINDS = {
    "condition": "Conditions",
    "rule": "Rules words",
    "spell": "Spells",
    "monster": "Monsters",
    "feature": "Features",
    GOOD: "Ordinary equipment",
    "item": "Magic items",
}
LONGEST_QUERY = 80
MOST_WORDS = 6


class Query(NamedTuple):
    text: str = ""
    # A key of `KINDS`, or `OWN`; or else everything.
    kind: str = ""
    # Of spells and features: a class's name, and a spell's level or the one that brings a feature.
    calling: str = ""
    level: int | None = None
    cr: float | None = None


def _candidates(query: Query, homebrew: Mapping[str, str]) -> list[Indexed]:
    if query.kind == OWN:
        return index.own(homebrew)
    return [
        each
        for kind in ([query.kind] if query.kind in KINDS else KINDS)
        for each in index.of_kind(kind, homebrew)
        if (not query.calling or query.calling in each.classes)
        and query.level in (None, each.level)
        and query.cr in (None, each.cr)
    ]


def _by_name(candidates: list[Indexed], words: list[str]) -> list[Indexed]:
    """The whole name; its start; the starts of its words; or any part of it, spaces aside."""
    phrase, run, starts = f" {' '.join(words)}", "".join(words), [f" {word}" for word in words]
    ranked = []
    for each in candidates:
        for at, name in enumerate(each.names):
            unspaced = name.replace(" ", "")
            if run in unspaced or (starts[0] in name and all(start in name for start in starts)):
                by_words = all(start in name for start in starts)
                fit = (unspaced != run, not name.startswith(phrase), not by_words)
                ranked.append(((*fit, at > 0, len(name)), each))
    return _best_first(ranked)


def _best_first(ranked: Iterable[tuple[tuple[int, ...], Indexed]]) -> list[Indexed]:
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])]


def _near(word: str, known: list[str]) -> dict[str, int]:
    """The words that it could be a slip for, whole or begun, each with how far off it is."""
    # Imported here, so that starting does not wait for it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 0 if len(word) < 4 else 1 if len(word) < 7 else 2
    found: dict[str, int] = {}
    for begun, choices in ((True, [each[: len(word)] for each in known]), (False, known)):
        close = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
        for _, distance, at in close:
            far = 2 * int(distance) + begun
            found[known[at]] = min(far, found.get(known[at], far))
    return found


def _by_typo(candidates: list[Indexed], words: list[str]) -> list[Indexed]:
    # A name run together counts as a word too, for "firebolr".
    named = [
        (each, {*name.split(), name.replace(" ", "")}, len(name))
        for each in candidates
        for name in each.names
    ]
    known = list(set().union(*(own for _, own, _ in named)))
    nears = [_near(word, known) for word in words]
    return _best_first(
        ((sum(min(near[word] for word in own & near.keys()) for near in nears), length), each)
        for each, own, length in named
        if not own.isdisjoint(nears[0]) and all(own & near.keys() for near in nears)
    )


def _by_description(candidates: list[Indexed], words: list[str]) -> list[Indexed]:
    for word in words:
        start = f" {word}"
        candidates = [each for each in candidates if start in each.text]
    phrase = f" {' '.join(words)}"
    return sorted(candidates, key=lambda each: phrase not in each.text)


def search(query: Query, homebrew: Mapping[str, str] = library.NONE) -> list[Hit]:
    """Best first; or, with nothing typed, by name. The first call for a kind reads its files."""
    candidates = _candidates(query, homebrew)
    words = folded(query.text[:LONGEST_QUERY]).split()[:MOST_WORDS]
    if not words:
        newest_first = query.kind == OWN
        listed = candidates if newest_first else sorted(candidates, key=lambda each: each.names)
        return [each.hit for each in listed]
    named = _by_name(candidates, words) or _by_typo(candidates, words)
    hits = dict.fromkeys(each.hit for each in named)
    described = (each.hit for each in _by_description(candidates, words) if each.hit not in hits)
    return [*hits, *(hit._replace(mentions=True) for hit in described)]
