"""The modifiers on one creature, from wherever they come, and which of them fit a roll."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple, cast

from guild.fifth_edition.origins import Ability
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import Modifier
from guild.fifth_edition.vocabulary.formulas import Amount, Values
from guild.fifth_edition.vocabulary.words import fits, subjects

NO_WORDS: frozenset[str] = frozenset()
NO_VALUES: Values = {}


class Source(NamedTuple):
    """A feature, an item, a trait, a condition or an effect."""

    name: str
    modifiers: Sequence[Modifier]
    # Its own values for formulas, such as a class level; and the ability behind `mod`.
    values: Values = NO_VALUES
    ability: Ability | None = None
    # The key of the item, or of the effect and the creature that made it.
    item: str = ""
    lasting: str = ""
    maker: str = ""


class Applied(NamedTuple):
    source: Source
    modifier: Modifier
    add: Amount
    least: int


class Found(tuple[Applied, ...]):
    """The modifiers that fit."""

    def doing(self, does: str) -> tuple[str, ...]:
        """The names of those that do this."""
        if not self:
            return ()
        return tuple(dict.fromkeys(each.source.name for each in self if each.modifier.does == does))

    @property
    def flat(self) -> int:
        return sum(each.add.plus for each in self)

    @property
    def lifelong(self) -> int:
        """The part of `flat` that is no passing effect's."""
        return sum(each.add.plus for each in self if not each.source.lasting)

    @property
    def least(self) -> int:
        return max((each.least for each in self), default=0)


_NOTHING = Found()


class Prowess(NamedTuple):
    """What a creature brings to a formula."""

    modifiers: Mapping[Ability, int]
    proficiency: int
    level: int

    def values(self, own: Values, ability: Ability | None) -> dict[str, int]:
        """Everything that a formula can name."""
        mod, level = self.modifiers[ability] if ability else 0, self.level
        tier = 1 + (level >= 5) + (level >= 11) + (level >= 17)
        worked_out = {"level": level, "tier": tier, "prof": self.proficiency, "mod": mod}
        worked_out |= {"to_hit": self.proficiency + mod, "dc": 8 + self.proficiency + mod}
        return {**worked_out, **cast(Values, self.modifiers), **own}


class Modifiers:
    def __init__(self, sources: Iterable[Source], words: Set[str], prowess: Prowess) -> None:
        """`words` are true of the creature."""
        self.sources, self.words, self._prowess = list(sources), {"always", *words}, prowess
        self._by_subject: dict[str, list[tuple[Source, Modifier]]] = {}
        for source in self.sources:
            for modifier in source.modifiers:
                for subject in subjects(modifier.when):
                    self._by_subject.setdefault(subject, []).append((source, modifier))

    def with_more(self, sources: Sequence[Source]) -> "Modifiers":
        more = [each for each in sources if each.modifiers]
        return Modifiers([*self.sources, *more], self.words, self._prowess) if more else self

    def on(self, subject: str) -> Sequence[tuple[Source, Modifier]]:
        """All that could fit it."""
        return self._by_subject.get(subject, ())

    def about(
        self,
        subject: str,
        words: Set[str] = NO_WORDS,
        *,
        item: str = "",
        other: str = "",
        slot: int = 0,
    ) -> Found:
        """`item` is the key of the item being used, `other` the other party's, `slot` a spell's."""
        if subject not in self._by_subject:
            return _NOTHING
        found = []
        for source, modifier in self._by_subject[subject]:
            if source.lasting and source.item not in ("", item):
                continue
            true = {subject, *self.words, *words}
            true.update(["this"] if item and source.item == item else [])
            true.update(["source"] if other and source.maker == other else [])
            if fits(modifier.when, true):
                counts = modifier.add or modifier.least
                own = self._prowess.values(source.values, source.ability) if counts else {}
                values = {"slot": slot, **own}
                add = formulas.amount(modifier.add, values)
                found.append(
                    Applied(source, modifier, add, formulas.number(modifier.least, values))
                )
        return Found(found)
