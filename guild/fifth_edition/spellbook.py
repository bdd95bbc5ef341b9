"""The spells that a character can cast: each class's, and those that features give."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.build import Build, Picks, build_of, filled
from guild.fifth_edition.casting import Caster, names_class
from guild.fifth_edition.features import Held, held_by
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.vocabulary.entries import Choice, Spell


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
    # What features add to its list, and what they keep prepared.
    listed: Picks
    always: Picks
    # For a class with a spellbook, these two are the book.
    known: Picks
    copied: Picks
    prepared: Picks
    most_prepared: int

    @property
    def book(self) -> Picks:
        return self.known + self.copied if self.caster.tradition.book else ()


def granted(each: Held) -> Iterator[str]:
    return (key for at, keys in each.feature.spells.items() if at <= each.level for key in keys)


class Repertoire:
    """Everything about one build's spells. It is shared, so nothing in it is changed."""

    def __init__(self, build: Build, modifiers: tuple[int, ...]) -> None:
        self.features = held_by(build)
        self._homebrew, self._choices = dict(build.homebrew), dict(build.choices)
        self._askers = [
            (each, choice)
            for each in self.features
            if (choice := each.feature.choice) and choice.of == "spells"
        ]
        self.classes = [
            self._learnt(at, Caster(own, self._homebrew)) for at, own in enumerate(build.classes)
        ]
        # By the key of the feature that asks.
        self.picks: dict[str, Picks] = {}
        for each, choice in self._askers:
            self.picks[each.key] = self._picked(each, choice)
        self.classes = [self._prepared(at, each) for at, each in enumerate(modifiers)]

    def _learnt(self, at: int, caster: Caster) -> ClassSpells:
        own = [each for each in self.features if each.career == at]
        listed = tuple(key for each in own for key in each.feature.listed)
        always = tuple(key for each in own for key in granted(each))
        elsewhere = [key for each in own if each.feature.choice for key in self._stored(each)]
        copied = self._choices.get(caster.tradition.book, ())
        known = caster.known(listed, {*always, *(copied if caster.tradition.book else elsewhere)})
        copied = tuple(
            k for k in copied if k not in known and 0 < caster.level_of(k) <= caster.highest
        )
        return ClassSpells(caster, listed, always, known, copied, (), 0)

    def _stored(self, asker: Held) -> Picks:
        return self._choices.get(asker.key, ())

    def from_book(self, asker: Held) -> Picks:
        """The spellbook, if the feature picks from it a spell to cast without a slot."""
        paid = asker.career is not None and asker.feature.uses
        return self.classes[asker.career or 0].book if paid else ()

    def may_pick(self, asker: Held, key: str, spell: Spell) -> bool:
        choice = asker.feature.choice or Choice()
        highest = asker.number(choice.spell_level)
        if spell.level > highest or (choice.exact and spell.level < highest):
            return False
        if any(key in picks for other, picks in self.picks.items() if other != asker.key):
            return False
        if book := self.from_book(asker):
            return key in book
        return not choice.classes or names_class(spell, choice.classes)

    def _picked(self, asker: Held, choice: Choice) -> Picks:
        def allowed(key: str) -> bool:
            spell = library.find(key, Spell, self._homebrew)
            return spell is not None and self.may_pick(asker, key, spell)

        book = self.from_book(asker)
        had = {key for c in self.classes for key in (*c.caster.cantrips, *c.known, *c.always)}
        had.update(key for each in self.features for key in granted(each))
        suggested = [key for key in choice.default if book or key not in had]
        return filled(self._stored(asker), asker.number(choice.count), (*suggested, *book), allowed)

    def _prepared(self, at: int, modifier: int) -> ClassSpells:
        own = self.classes[at]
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
        return ((key, spell) for key in keys if (spell := library.find(key, Spell, self._homebrew)))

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

    def _of_feature(self, each: Held) -> Iterator[Castable]:
        """A race's or a feat's spells; and those that any feature's own uses pay for."""
        ability, picks = each.ability or "cha", self.picks.get(each.key, ())
        if each.career is None:
            given = (*granted(each), *(() if each.feature.uses else picks))
            yield from (Castable(key, spell, ability) for key, spell in self._spells(given))
        elif each.key in (own := self.classes[each.career]).caster.tradition.while_prepared:
            picks = tuple(key for key in picks if key in own.prepared)
        for key, spell in self._spells(picks if each.feature.uses else ()):
            yield Castable(key, spell, ability, ready=False, spends=each.key)

    @cached_property
    def castable(self) -> tuple[Castable, ...]:
        """One for each spell and ability, by level and then by name."""
        ways = [way for own in self.classes for way in self._of_class(own)]
        ways += [way for each in self.features for way in self._of_feature(each)]
        merged: dict[tuple[str, Ability], Castable] = {}
        for way in ways:
            first = merged.get((way.key, way.ability), way)
            merged[way.key, way.ability] = first._replace(
                ready=first.ready or way.ready,
                ritual=first.ritual or way.ritual,
                spends=first.spends or way.spends,
            )
        return tuple(sorted(merged.values(), key=lambda way: (way.spell.level, way.spell.name)))


_repertoire = lru_cache(maxsize=1024)(Repertoire)


def repertoire(sheet: Sheet, modifiers: Mapping[Ability, int] | None = None) -> Repertoire:
    """A caller that has the ability `modifiers` saves their being worked out again."""
    build = build_of(sheet)
    abilities = [own.ability or "int" if own.casting != "none" else None for own in build.classes]
    known = modifiers or (Numbers(sheet).modifiers if any(abilities) else {})
    return _repertoire(build, tuple(known[each] if each else 0 for each in abilities))


def castable(
    sheet: Sheet, features: tuple[Held, ...], modifiers: Mapping[Ability, int] | None = None
) -> tuple[Castable, ...]:
    """`features` are the sheet's own, which the memoised repertoire already has."""
    return repertoire(sheet, modifiers).castable
