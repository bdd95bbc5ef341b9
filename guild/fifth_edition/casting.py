"""One class's cantrips, spells known and spells prepared, as if it were the only class."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import Literal

from games.engine.content import Content, load
from games.engine.text import folded
from guild.fifth_edition import library
from guild.fifth_edition.build import OPEN, OPEN_CANTRIP, ClassBuild, Picks, filled
from guild.fifth_edition.origins import Ability, Casting
from guild.fifth_edition.srd import FOLDER, SPELL_SLOTS
from guild.fifth_edition.vocabulary.entries import Spell


class Tradition(Content):
    """How a class comes by its spells. With no `known`, it prepares from its whole list."""

    cantrips: tuple[int, int, int] = (0, 0, 0)
    known: tuple[int, ...] = ()
    # Which rituals it can cast as such; or the feature that lets it cast those that are ready.
    rituals: Literal["none", "ready", "book"] = "none"
    rituals_with: str = ""
    # The feature under whose key its copied spells are stored. It prepares from its book.
    book: str = ""
    # Features that cast a spell of the book for nothing, but only while it is prepared.
    while_prepared: tuple[str, ...] = ()
    ranked: tuple[tuple[str, ...], ...] = ()


class _Traditions(Content):
    kinds: dict[Casting, Tradition]
    classes: dict[str, Tradition]


@cache
def _traditions() -> _Traditions:
    return load(FOLDER / "casting.toml", _Traditions)


def tradition_of(name: str, casting: Casting) -> Tradition:
    kind = _traditions().kinds[casting]
    return kind if casting == "none" else _traditions().classes.get(name, kind)


@lru_cache(maxsize=1024)
def _overlap(some: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return not {*map(folded, some)}.isdisjoint(map(folded, others))


def names_class(spell: Spell, classes: Iterable[str]) -> bool:
    return _overlap(spell.classes, tuple(classes))


def _ranks_in(rows: Iterable[Iterable[str]]) -> dict[str, tuple[int, int]]:
    ranks = {key: (at, level) for level, row in enumerate(rows) for at, key in enumerate(row)}
    return dict(sorted(ranks.items(), key=itemgetter(1)))


@cache
def _published_ranks(ranked: tuple[tuple[str, ...], ...]) -> dict[str, tuple[int, int]]:
    return _ranks_in([f"spell:{name}" for name in row] for row in ranked)


class Caster:
    def __init__(self, own: ClassBuild, homebrew: Mapping[str, str], listed: Picks = ()) -> None:
        """`listed` are the spells that features add to the class's list."""
        self.own, self.homebrew, self.listed = own, homebrew, listed
        self.tradition = tradition_of(own.name, own.casting if own.level else "none")
        self.ability: Ability = own.ability or "int"

    def spell(self, key: str) -> Spell | None:
        return library.find(key, Spell, self.homebrew)

    def level_of(self, key: str) -> int:
        """-1 for anything that is not a spell."""
        return spell.level if (spell := self.spell(key)) else -1

    def _highest_at(self, level: int) -> int:
        if not level or self.own.casting == "none":
            return 0
        if self.own.casting == "pact":
            return SPELL_SLOTS.pact[level - 1][1]
        table = SPELL_SLOTS.full if self.own.casting == "full" else SPELL_SLOTS.half
        return len(table[level - 1])

    @cached_property
    def highest(self) -> int:
        """The highest level of spell that it can learn or prepare."""
        return self._highest_at(self.own.level)

    @cached_property
    def _highest_by_level(self) -> list[int]:
        return [self._highest_at(level) for level in range(1, self.own.level + 1)]

    @property
    def most_cantrips(self) -> int:
        return self.tradition.cantrips[(self.own.level >= 4) + (self.own.level >= 10)]

    def _known_at(self, level: int) -> int:
        return self.tradition.known[level - 1] if self.tradition.known and level else 0

    @property
    def most_known(self) -> int:
        return self._known_at(self.own.level)

    def most_from(self, spell_level: int) -> int:
        """How many of those known can be this high: what was learnt or swapped since it came."""
        before = bisect_left(self._highest_by_level, spell_level)
        swaps = 0 if self.tradition.book else self.own.level - before
        return self.most_known - self._known_at(before) + swaps

    def too_high(self, keys: Sequence[str]) -> int:
        """The highest spell level that has more than `most_from` allows, or else 0."""
        levels = sorted(map(self.level_of, keys))
        for level in range(levels[-1] if levels else 0, 1, -1):
            if len(levels) - bisect_left(levels, level) > self.most_from(level):
                return level
        return 0

    def most_prepared(self, modifier: int) -> int:
        if not self.highest or (self.tradition.known and not self.tradition.book):
            return 0
        return max(1, modifier + self.own.level // (2 if self.own.casting == "half" else 1))

    def has_on_list(self, key: str, spell: Spell | None) -> bool:
        return spell is not None and (key in self.listed or names_class(spell, [self.own.name]))

    @cached_property
    def _ranks(self) -> dict[str, tuple[int, int]]:
        """Each suggestion's place in its row, and its level, in that order. It reads no file."""
        if self.tradition.ranked:
            return _published_ranks(self.tradition.ranked)
        keys = dict.fromkeys((*self.listed, *self.homebrew))
        own = [key for key in keys if self.has_on_list(key, self.spell(key))]
        return _ranks_in([key for key in own if self.level_of(key) == level] for level in range(10))

    def _suggested(self, lowest: int, highest: int) -> list[str]:
        return [key for key, (_, level) in self._ranks.items() if lowest <= level <= highest]

    @cached_property
    def stored_cantrips(self) -> Picks:
        return tuple(k for k in self.own.spells if k == OPEN_CANTRIP or self.level_of(k) == 0)

    @cached_property
    def stored_known(self) -> Picks:
        return tuple(key for key in self.own.spells if key == OPEN or self.level_of(key) > 0)

    @cached_property
    def cantrips(self) -> Picks:
        return filled(self.stored_cantrips, self.most_cantrips, self._suggested(0, 0))

    def _to_learn(self) -> Iterator[str]:
        """A generator, so that a list which is full never works it out."""
        order: list[str] = []
        for level in range(1, self.own.level + 1):
            fresh = [key for key in self._suggested(1, self._highest_at(level)) if key not in order]
            fresh.sort(key=lambda key: (self._ranks[key][0], -self._ranks[key][1]))
            order += fresh[: self._known_at(level) - len(order)]
        # What the levels since the last choice would have brought comes first.
        yield from order[len(self.stored_known) :]
        yield from self._suggested(1, self.highest)

    def known(self, given: Collection[str]) -> Picks:
        """`given` are had already, and so are not suggested."""
        later = self._to_learn()
        return filled(
            self.stored_known,
            self.most_known,
            (key for key in later if key not in given and self.has_on_list(key, self.spell(key))),
            lambda key: self.level_of(key) <= self.highest,
            self.too_high,
        )

    def prepared(self, modifier: int, book: Picks, given: Collection[str]) -> Picks:
        def rank(key: str) -> tuple[bool, int, int]:
            # A ritual can be cast from the book unprepared, and a player's own pick is wanted.
            spell = self.spell(key)
            return bool(spell and spell.ritual), *self._ranks.get(key, (0, self.level_of(key)))

        def allowed(key: str) -> bool:
            at_hand = key in book or not self.tradition.book
            return at_hand and key not in given and 0 < self.level_of(key) <= self.highest

        in_book = bool(self.tradition.book)
        suggested = sorted(book, key=rank) if in_book else self._suggested(1, self.highest)
        return filled(self.own.prepared, self.most_prepared(modifier), suggested, allowed)
