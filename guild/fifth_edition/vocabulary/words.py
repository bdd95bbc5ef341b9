"""The words that say when a rule applies, as in "attack weapon finesse|ranged -disadvantage".

Each roll or number has a set of words that are true of it. A pattern fits if all of its terms do:
"a|b" is either, and "-a" is not. The first term is its subject.
"""

from collections.abc import Set
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AfterValidator, StringConstraints

from guild.fifth_edition.catalogue import ARMOUR, WEAPONS
from guild.fifth_edition.origins import Ability, Size
from guild.fifth_edition.srd import SKILLS

DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison",
    "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
Condition = Literal[
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
]  # fmt: skip
CreatureType = Literal[
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend",
    "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
]  # fmt: skip
School = Literal[
    "abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion",
    "necromancy", "transmutation",
]  # fmt: skip

# What a modifier can be about.
SUBJECTS = {
    "attack": "your attack rolls",
    "attacked": "attack rolls against you",
    "critical-range": "how many faces below 20 are critical hits for you",
    "critical-dice": "extra weapon dice on your critical hits",
    "attacks": "attacks in your Attack action",
    "weapon": "a weapon or unarmed strike of yours",
    "damage": "damage that you deal",
    "taken": "damage that you take",
    "healing": "healing that you give",
    "healed": "healing that you receive",
    "save": "your saving throws",
    "resisted": "saving throws against what you do",
    "check": "your ability checks",
    "ac": "your armour class",
    "base-ac": "your armour class before a shield and bonuses",
    "speed": "your speed",
    "max-hp": "your hit point maximum",
    "score": "an ability score",
    "proficiency": "your proficiency bonus",
    "dc": "your spell save DC",
    "condition": "a condition being put on you",
    "casting": "your casting of spells",
    "reaction": "your reactions",
    "training": "the weapons and armour that you are trained in",
}
# What can set off a reaction or a rider.
TRIGGERS = {
    "attack": "you make an attack",
    "attacked": "you are attacked",
    "ally-attacked": "somebody else on your side is attacked",
    "targeted": "damage that needs no roll is aimed at you",
    "save": "you make a saving throw",
    "ally-save": "somebody else on your side makes a saving throw",
    "check": "you make an ability check",
    "taken": "you take damage",
    "felled": "you drop an enemy to 0 hit points",
    "dropped": "you drop to 0 hit points",
    "turn-start": "your turn starts",
    "turn-end": "your turn ends",
    "ending": "the effect that grants it ends",
}
# What only the table knows. Each is a switch beside the targets, where some rule asks about it.
SITUATIONS = {
    "ally-near": "An ally is next to the target",
    "charge": "After a straight charge",
    "sunlight": "In sunlight",
    "surprised": "The target is surprised",
    "fighting": "Your side is fighting it",
    "metal": "It wears metal armour",
}
_OF_THE_ROLL = (
    *("melee", "ranged", "near", "weapon", "unarmed", "finesse", "thrown", "two-handed"),
    *(
        "versatile",
        "off-hand",
        "heavy",
        "monk",
        "simple",
        "martial",
        "magical",
        "silvered",
        "adamantine",
    ),
    *("spell", "cantrip", "magic", "area", "half", "disease", "sleep", "turning", "breath"),
    *("initiative", "death", "concentration", "proficient", "advantage", "disadvantage"),
    *("hit", "miss", "critical", "failed", "saved", "natural-20"),
    # The item that has this modifier is the one being used.
    "this",
    # The other party is the one who put this effect on you.
    "source",
    # The spells and attacks that other rules single out.
    *("eldritch-blast", "magic-missile", "aid", "flurry"),
    # True of everything.
    "always",
)
_OF_THE_HOLDER = (
    *("armoured", "light-armour", "medium-armour", "heavy-armour", "shield", "one-weapon"),
    *("wounded", "raging", "own-turn", "awake", "able", "seeing", "halved", "disrupted"),
)
_OF_THE_OTHER = (
    *get_args(CreatureType),
    *(size.lower() for size in get_args(Size)),
    *("hurt", "bloodied", "dying", "dead", "elf", "shapechanger", "target-armoured"),
    *("swarm", "charm-proof", "fear-proof"),
    *(f"target-{condition}" for condition in get_args(Condition)),
)
WORDS = frozenset(
    (
        *_OF_THE_ROLL,
        *_OF_THE_HOLDER,
        *_OF_THE_OTHER,
        *SITUATIONS,
        *SKILLS,
        *WEAPONS,
        *ARMOUR,
        *(word for kind in (Ability, DamageType, Condition, School) for word in get_args(kind)),
    )
)


class Term(NamedTuple):
    words: frozenset[str]
    wanted: bool


@lru_cache(maxsize=4096)
def terms(pattern: str) -> tuple[Term, ...]:
    return tuple(
        Term(frozenset(term.removeprefix("-").split("|")), not term.startswith("-"))
        for term in pattern.split()
    )


def fits(pattern: str, words: Set[str]) -> bool:
    return all(term.words.isdisjoint(words) != term.wanted for term in terms(pattern))


@lru_cache(maxsize=4096)
def subjects(pattern: str) -> frozenset[str]:
    return terms(pattern)[0].words if pattern else frozenset()


@lru_cache(maxsize=4096)
def mentioned(pattern: str) -> frozenset[str]:
    return frozenset(word for term in terms(pattern) for word in term.words)


def _known(pattern: str, skip: int = 0) -> str:
    for term in terms(pattern)[skip:]:
        if unknown := sorted(term.words - WORDS):
            raise ValueError(f"“{unknown[0]}” is not a word that rules can use.")
    return pattern


def _led_by(leaders: dict[str, str]) -> AfterValidator:
    def checked(pattern: str) -> str:
        if pattern and not (terms(pattern)[0].wanted and subjects(pattern) <= leaders.keys()):
            raise ValueError(f"Start with one of: {', '.join(leaders)}.")
        return _known(pattern, skip=1)

    return AfterValidator(checked)


_Text = Annotated[str, StringConstraints(max_length=200, to_lower=True, strip_whitespace=True)]
Pattern = Annotated[_Text, AfterValidator(lambda pattern: _known(pattern))]
About = Annotated[_Text, StringConstraints(min_length=1), _led_by(SUBJECTS)]
Trigger = Annotated[_Text, _led_by(TRIGGERS)]
