"""A character or a foe, as the resolver sees either."""

from collections.abc import Iterator, Set
from functools import cached_property, lru_cache

from guild.fifth_edition import checks, effects, library
from guild.fifth_edition.checks import Leaning, Test
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.modifiers import Modifiers, Prowess, Source
from guild.fifth_edition.numbers import PACT, Numbers, conditions_of, modifier
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.pools import Pool, of_features
from guild.fifth_edition.srd import ABILITIES
from guild.fifth_edition.vocabulary.actions import Modifier
from guild.fifth_edition.vocabulary.entries import Monster
from guild.fifth_edition.vocabulary.formulas import Values

_WEAKENED = Source("scaling", [Modifier.model_construct(when="damage", does="halve")])


class Creature:
    """What is worked out is cached, so call `refresh` after changing what it follows from."""

    key: str
    name: str
    stored: Sheet | Foe
    # The seat that alone knows its numbers. A character has none.
    keeper: int | None = None
    hidden = False

    @cached_property
    def conditions(self) -> frozenset[str]:
        raise NotImplementedError

    @cached_property
    def running(self) -> list[effects.Running]:
        return effects.running(self.stored.lasting)

    @cached_property
    def rules(self) -> Modifiers:
        raise NotImplementedError

    @cached_property
    def monster(self) -> Monster | None:
        """Its stat block, or that of the beast whose shape it is in."""
        raise NotImplementedError

    @cached_property
    def pools(self) -> dict[str, Pool]:
        """Those of a character's features."""
        return {}

    @cached_property
    def ac(self) -> int | None:
        """None where nobody has said."""
        raise NotImplementedError

    @cached_property
    def max_hp(self) -> int:
        raise NotImplementedError

    @cached_property
    def kind_words(self) -> frozenset[str]:
        """Its type and size."""
        raise NotImplementedError

    @cached_property
    def spell_slots(self) -> dict[str, int]:
        raise NotImplementedError

    @cached_property
    def slots_in_order(self) -> list[tuple[str, int, int]]:
        """Each kind, its level and its number, the cheapest first. Pact slots come back soonest."""
        slots = [(key, self.slot_level(key), most) for key, most in self.spell_slots.items()]
        return sorted(slots, key=lambda each: (each[1], each[0] != PACT))

    @cached_property
    def triggered(self) -> dict[str, list[Option]]:
        """The cache of `options.triggered`, which is asked for every ally at every roll."""
        return {}

    def refresh(self) -> None:
        for name in self.__dict__.keys() - {"key", "name", "stored", "keeper", "hidden"}:
            del self.__dict__[name]

    @property
    def is_foe(self) -> bool:
        return self.keeper is not None

    @property
    def dead(self) -> bool:
        return self.stored.hp == 0

    @property
    def able(self) -> bool:
        return not self.dead and "incapacitated" not in self.conditions

    @property
    def bloodied(self) -> bool:
        return self.stored.hp * 2 <= self.max_hp

    @property
    def hp(self) -> int:
        shaped = effects.beast(self.stored.lasting)
        return self.stored.lasting[shaped[0]].beast_hp if shaped else self.stored.hp

    def immune_to(self, condition: str, words: Set[str] = frozenset()) -> bool:
        return bool(self.rules.about("condition", {condition, *words}).doing("immune"))

    @property
    def seen_as(self) -> set[str]:
        """The words that are true of it when it is the other party."""
        true = {
            "hurt": self.stored.hp < self.max_hp,
            "bloodied": self.bloodied,
            "dying": self.stored.hp == 0 and not self.dead,
            "dead": self.dead,
        }
        return {*self._nature, *(word for word, holds in true.items() if holds)}

    @cached_property
    def _nature(self) -> frozenset[str]:
        """Those of them that its hit points have no part in."""
        proofs = {"charm-proof": "charmed", "fear-proof": "frightened"}
        immune = (word for word, condition in proofs.items() if self.immune_to(condition))
        return self.kind_words.union(immune, (f"target-{each}" for each in self.conditions))

    def values(self, own: Values, ability: Ability | None) -> dict[str, int]:
        raise NotImplementedError

    def bonus(self, test: Test) -> int:
        """Before any modifier."""
        raise NotImplementedError

    def test_words(self, test: Test) -> set[str]:
        return {test.ability, test.skill} - {""}

    def hardships(self, kind: str, ability: str) -> Leaning:
        return Leaning()

    def slot_level(self, slot: str) -> int:
        return int(slot)


def _defences(monster: Monster) -> Iterator[Source]:
    """A stat block's lists of resistances, as modifiers. They were validated with it."""
    lists = {"resist": monster.resistant, "immune": monster.immune}
    for does, kinds in (lists | {"vulnerable": monster.vulnerable}).items():
        if kinds:
            subject = "taken|condition" if does == "immune" else "taken"
            when = f"{subject} {'|'.join(kinds)}"
            yield Source(monster.name, [Modifier.model_construct(when=when, does=does)])


def _kind_words(monster: Monster) -> frozenset[str]:
    return frozenset((monster.type, monster.size.lower(), *monster.words.split()))


class Hero(Creature):
    stored: Sheet

    def __init__(self, key: str, sheet: Sheet) -> None:
        self.key, self.name, self.stored = key, sheet.name, sheet

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.stored)

    @property
    def dead(self) -> bool:
        return self.stored.fate != "alive"

    @cached_property
    def conditions(self) -> frozenset[str]:
        return conditions_of(self.stored, self.running)

    @cached_property
    def monster(self) -> Monster | None:
        return self.numbers.beast

    @cached_property
    def rules(self) -> Modifiers:
        return self.numbers.rules.with_more([*_defences(self.monster)] if self.monster else [])

    @cached_property
    def pools(self) -> dict[str, Pool]:
        return of_features(self.numbers)

    @cached_property
    def ac(self) -> int:
        return self.numbers.armour_class

    @cached_property
    def max_hp(self) -> int:
        return self.numbers.max_hp

    @cached_property
    def spell_slots(self) -> dict[str, int]:
        return self.numbers.spell_slots

    @cached_property
    def kind_words(self) -> frozenset[str]:
        if self.monster:
            return _kind_words(self.monster)
        race = self.stored.race
        elf, armoured = race.name in ("Elf", "Half-Elf"), bool(self.numbers.outfit.suit)
        more = ["elf"] * elf + ["target-armoured"] * armoured
        return frozenset(("humanoid", race.size.lower(), *more))

    def values(self, own: Values, ability: Ability | None) -> dict[str, int]:
        return self.numbers.values(own, ability)

    def bonus(self, test: Test) -> int:
        return checks.bare_bonus(self.numbers, test)

    def test_words(self, test: Test) -> set[str]:
        return checks.words_of(self.numbers, test)

    def hardships(self, kind: str, ability: str) -> Leaning:
        return checks.hardships(self.numbers, kind, ability)

    def slot_level(self, slot: str) -> int:
        return self.numbers.slot_level(slot)


class Enemy(Creature):
    stored: Foe

    def __init__(self, key: str, foe: Foe) -> None:
        self.key, self.name, self.stored = key, foe.name, foe
        self.keeper, self.hidden = foe.keeper, foe.hidden

    @cached_property
    def conditions(self) -> frozenset[str]:
        return effects.conditions(self.stored.conditions, self.running)

    @cached_property
    def monster(self) -> Monster | None:
        shaped = effects.beast(self.stored.lasting)
        foe = self.stored
        return shaped[1] if shaped else library.find(foe.monster, Monster, foe.homebrew)

    @cached_property
    def modifiers(self) -> dict[Ability, int]:
        scores = self.monster.scores if self.monster else (10,) * len(ABILITIES)
        return dict(zip(ABILITIES, map(modifier, scores), strict=True))

    @cached_property
    def rules(self) -> Modifiers:
        foe = self.stored
        if foe.lasting or foe.homebrew:
            return self.own_rules()
        return _usual_rules(foe.monster, self.conditions, foe.weakened)

    def own_rules(self) -> Modifiers:
        sources = [*effects.sources(self.running, self.conditions)]
        words = effects.words(self.running, self.conditions)
        sources += [_WEAKENED] * self.stored.weakened
        if monster := self.monster:
            sources += [Source(monster.name, monster.modifiers), *_defences(monster)]
            sources += [Source(trait.name, trait.modifiers) for trait in monster.traits]
            words |= {"armoured"} if "target-armoured" in self.kind_words else set()
        return Modifiers(sources, words, self._prowess)

    @cached_property
    def ac(self) -> int | None:
        own = self.monster.ac if self.monster else None
        base = (
            own if self.stored.ac is None or effects.beast(self.stored.lasting) else self.stored.ac
        )
        if base is None:
            return None
        found = self.rules.about("ac")
        return max(found.least, max(base, self.rules.about("base-ac").least) + found.flat)

    @cached_property
    def max_hp(self) -> int:
        return self.stored.max_hp + self.rules.about("max-hp").flat

    @cached_property
    def spell_slots(self) -> dict[str, int]:
        slots = self.monster.casting.slots if self.monster and self.monster.casting else ()
        return {str(level): count for level, count in enumerate(slots, 1) if count}

    @cached_property
    def kind_words(self) -> frozenset[str]:
        # With no stat block, it is taken for a person.
        return _kind_words(self.monster) if self.monster else frozenset(("humanoid", "medium"))

    @cached_property
    def _prowess(self) -> Prowess:
        monster = self.monster
        level = monster.casting.level if monster and monster.casting else 1
        return Prowess(self.modifiers, monster.proficiency if monster else 2, level)

    def values(self, own: Values, ability: Ability | None) -> dict[str, int]:
        return self._prowess.values(own, ability)

    def bonus(self, test: Test) -> int:
        bare = self.modifiers[test.ability]
        if self.monster is None:
            return bare
        if test.subject == "save":
            return self.monster.saves.get(test.ability, bare)
        return self.monster.skills.get(test.skill, bare)


@lru_cache(maxsize=256)
def _usual_rules(monster: str, conditions: frozenset[str], weakened: bool) -> Modifiers:
    """Flyweight: with no effect on them, all the goblins of a fight have the same rules."""
    foe = Foe(name="", hp=1, max_hp=1, initiative=0, keeper=0, monster=monster, weakened=weakened)
    foe.conditions = dict.fromkeys(conditions, True)
    return Enemy("", foe).own_rules()
