"""The spells that a character can cast: each class's, and those that features give."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.build import Build, ClassBuild, Picks, build_of, filled
from guild.fifth_edition.casting import Caster, names_class
from guild.fifth_edition.features import Held, Traced, at_level, traced
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.srd import ABILITIES
from guild.fifth_edition.vocabulary.entries import Choice, Spell

MENTAL: tuple[Ability, ...] = ("int", "wis", "cha")


class Castable(NamedTuple):
    key: str
    spell: Spell
    ability: Ability
    # It can be cast with a slot (or is a cantrip); as a ritual; or by spending a feature's use.
    ready: bool = True
    ritual: bool = False
    spends: str = ""


class ClassSpells(NamedTuple):
    caster: Caster
    # What features keep ready.
    always: Picks
    # For a class with a spellbook, these two are the book.
    known: Picks
    copied: Picks
    prepared: Picks
    most_prepared: int

    @property
    def book(self) -> Picks:
        return self.known + self.copied if self.caster.tradition.book else ()


def granted(each: Traced) -> Iterator[str]:
    return (key for at, keys in each.feature.spells.items() if at <= each.level for key in keys)


class Repertoire:
    """Everything about one build's spells. It is shared, so nothing in it is changed."""

    def __init__(self, build: Build, modifiers: tuple[int, ...]) -> None:
        self.features, self._extra = traced(build), build.extra_spells
        self._modifiers = dict(zip(ABILITIES, modifiers, strict=True))
        self.homebrew, self._choices = dict(build.homebrew), dict(build.choices)
        self._askers = [
            (each, choice)
            for each in self.features
            if (choice := each.feature.choice) and choice.of == "spells"
        ]
        self.classes = [self._learnt(at, own) for at, own in enumerate(build.classes)]
        # By the key of the feature that asks.
        self.picks: dict[str, Picks] = {}
        for each, choice in self._askers:
            self.picks[each.key] = self._picked(each, choice)
        self.classes = [self._prepared(at) for at in range(len(self.classes))]

    def _learnt(self, at: int, build: ClassBuild) -> ClassSpells:
        own = [each for each in self.features if each.career == at]
        listed = tuple(key for each in own for key in each.feature.listed)
        caster = Caster(build, self.homebrew, listed)
        always = tuple(key for each in own for key in granted(each))
        elsewhere = [key for each in own if each.feature.choice for key in self._stored(each)]
        copied = self._choices.get(caster.tradition.book, ())
        known = caster.known({*always, *(copied if caster.tradition.book else elsewhere)})
        copied = tuple(
            k for k in copied if k not in known and 0 < caster.level_of(k) <= caster.highest
        )
        return ClassSpells(caster, always, known, copied, (), 0)

    def _stored(self, asker: Traced) -> Picks:
        return self._choices.get(asker.key, ())

    def from_book(self, asker: Traced) -> Picks:
        """The spellbook, if the feature picks from it a spell to cast without a slot."""
        paid = asker.career is not None and asker.feature.uses
        return self.classes[asker.career or 0].book if paid else ()

    def may_pick(self, asker: Traced, key: str, spell: Spell) -> bool:
        choice = asker.feature.choice or Choice()
        highest = at_level(choice.spell_level, asker)
        if spell.level > highest or (choice.exact and spell.level < highest):
            return False
        if any(key in picks for other, picks in self.picks.items() if other != asker.key):
            return False
        if book := self.from_book(asker):
            return key in book
        return not choice.classes or names_class(spell, choice.classes)

    def _picked(self, asker: Traced, choice: Choice) -> Picks:
        def allowed(key: str) -> bool:
            spell = library.find(key, Spell, self.homebrew)
            return spell is not None and self.may_pick(asker, key, spell)

        book = self.from_book(asker)
        had = {key for c in self.classes for key in (*c.caster.cantrips, *c.known, *c.always)}
        had.update(key for each in self.features for key in granted(each))
        suggested = [key for key in choice.default if book or key not in had]
        return filled(
            self._stored(asker), at_level(choice.count, asker), (*suggested, *book), allowed
        )

    def _prepared(self, at: int) -> ClassSpells:
        own = self.classes[at]
        modifier = self._modifiers[own.caster.ability]
        always = own.always + tuple(
            key
            for each, _ in self._askers
            if each.career == at and each.key not in own.caster.tradition.while_prepared
            if self.from_book(each) or not each.feature.uses
            for key in self.picks[each.key]
        )
        prepared = own.caster.prepared(modifier, own.book, always)
        most = own.caster.most_prepared(modifier)
        return own._replace(always=always, prepared=prepared, most_prepared=most)

    def _spells(self, keys: Iterable[str]) -> Iterator[tuple[str, Spell]]:
        return ((key, spell) for key in keys if (spell := library.find(key, Spell, self.homebrew)))

    def _of_class(self, own: ClassSpells) -> Iterator[Castable]:
        tradition = own.caster.tradition
        ready = (*own.caster.cantrips, *own.always, *own.prepared, *(() if own.book else own.known))
        rituals = tradition.rituals != "none"
        rituals |= any(each.key == tradition.rituals_with for each in self.features)
        for key, spell in self._spells((*ready, *own.book)):
            if key in ready or (rituals and spell.ritual):
                yield Castable(
                    key, spell, own.caster.ability, key in ready, rituals and spell.ritual
                )

    def _of_feature(self, each: Traced) -> Iterator[Castable]:
        """A race's or a feat's spells; and those that any feature's own uses pay for."""
        ability, picks = each.ability or "cha", self.picks.get(each.key, ())
        if each.career is None:
            given = (*granted(each), *(() if each.feature.uses else picks))
            yield from (Castable(key, spell, ability) for key, spell in self._spells(given))
        elif each.key in (own := self.classes[each.career]).caster.tradition.while_prepared:
            picks = tuple(key for key in picks if key in own.prepared)
        for key, spell in self._spells(picks if each.feature.uses else ()):
            yield Castable(key, spell, ability, ready=False, spends=each.key)

    def _of_paper(self) -> Iterator[Castable]:
        """With the best of the classes' abilities or, for a character with none, of the mind's."""
        abilities = [own.caster.own.ability for own in self.classes if own.caster.own.ability]
        best = max(abilities or MENTAL, key=self._modifiers.__getitem__)
        rituals = any(own.caster.tradition.rituals != "none" for own in self.classes)
        for key, spell in self._spells(self._extra):
            yield Castable(key, spell, best, ritual=rituals and spell.ritual)

    @cached_property
    def castable(self) -> tuple[Castable, ...]:
        """By level and name. A spell is here once, and again for each feature that pays for it."""
        ways = [way for own in self.classes for way in self._of_class(own)]
        ways += [way for each in self.features for way in self._of_feature(each)]
        ways += self._of_paper()
        # Of two sources of one spell, the one that has it ready with the better ability casts it.
        ways.sort(key=lambda way: (not way.ready, -self._modifiers[way.ability]))
        merged: dict[tuple[str, str], Castable] = {}
        for way in ways:
            first = merged.get((way.key, way.spends), way)
            merged[way.key, way.spends] = first._replace(ritual=first.ritual or way.ritual)
        return tuple(sorted(merged.values(), key=lambda way: (way.spell.level, way.spell.name)))

    @cached_property
    def keys(self) -> frozenset[str]:
        """Of its features, and of the spells that it can cast."""
        return frozenset(each.key for group in (self.features, self.castable) for each in group)

    @cached_property
    def abilities(self) -> tuple[Ability, ...]:
        """Those that any of them is cast with."""
        return tuple(dict.fromkeys(way.ability for way in self.castable))


_repertoire = lru_cache(maxsize=1024)(Repertoire)


def repertoire(sheet: Sheet, modifiers: Mapping[Ability, int] | None = None) -> Repertoire:
    """A caller that has the ability `modifiers` saves their being worked out again."""
    build = build_of(sheet)
    casts = build.extra_spells or any(own.casting != "none" for own in build.classes)
    known = (modifiers or Numbers(sheet).modifiers) if casts else {}
    return _repertoire(build, tuple(known.get(key, 0) for key in ABILITIES))


def castable(
    sheet: Sheet, features: tuple[Held, ...], modifiers: Mapping[Ability, int] | None = None
) -> tuple[Castable, ...]:
    """`features` are the sheet's own, which the memoised repertoire already has."""
    return repertoire(sheet, modifiers).castable
