"""Formulas, patterns and modifiers in plain words, for `summaries`."""

import re
from collections.abc import Iterable, Iterator
from typing import get_args

from games.engine.text import listing
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.fifth_edition.vocabulary.actions import Modifier
from guild.fifth_edition.vocabulary.formulas import VALUES, Amount, Values, amount
from guild.fifth_edition.vocabulary.words import SITUATIONS, Condition, DamageType, Term, terms

# What a value is called where its number is not known.
_VALUE_NAMES: dict[str, str] = {
    "slot": "slot level",
    "tier": "cantrip tier",
    "prof": "proficiency bonus",
    "mod": "your modifier",
    "dc": "your save DC",
    "to_hit": "your spell attack bonus",
    "points": "points spent",
    "dealt": "damage dealt",
    **{str(key): f"{name} modifier" for key, name in ABILITIES.items()},
}
_VALUE = re.compile(rf"\b(?:{'|'.join(VALUES)})\b")

_NOUNS = {
    "attack": "attacks",
    "attacked": "incoming attacks",
    "critical-range": "critical range",
    "critical-dice": "weapon dice on a critical hit",
    "attacks": "attacks in an Attack action",
    "weapon": "weapons",
    "taken": "damage taken",
    "healing": "healing given",
    "healed": "healing received",
    "save": "saves",
    "resisted": "targets’ saves",
    "check": "checks",
    "ac": "AC",
    "base-ac": "base AC",
    "max-hp": "hit point maximum",
    "proficiency": "proficiency bonus",
    "dc": "spell save DC",
    "casting": "spellcasting",
    "reaction": "reactions",
}
_DOES = {
    "advantage": "advantage on {}",
    "disadvantage": "disadvantage on {}",
    "lucky": "reroll natural 1s on {}",
    "reliable": "a d20 counts as at least 10 on {}",
    "reroll": "reroll {}",
    "fail": "fail {}",
    "succeed": "succeed on {}",
    "evade": "half damage on failed {}, and none on a success",
    "critical": "hits are critical for {}",
    "ordinary": "no critical hits from {}",
    "resist": "resistance to {}",
    "immune": "immunity to {}",
    "vulnerable": "vulnerability to {}",
    "absorb": "healed by {}",
    "survive": "stay at 1 hit point after {}",
    "cling": "a Constitution save to stay at 1 hit point after {}",
    "halve": "halve {}",
    "double": "double {}",
    "maximise": "maximum {}",
    "block": "no {}",
    "finesse": "may use Dexterity with {}",
    "full": "add the ability modifier to damage with {}",
    "magical": "{} count as magical",
    "grant": "{}",
}
# Where the general wording would mislead, by subject and what is done.
_IDIOMS = {
    ("damage", "reroll"): "reroll 1s and 2s on {}",
    ("resisted", "halve"): "half damage even on successful {}",
    ("resisted", "succeed"): "{} succeed",
}
_WORDS: dict[str, str] = {
    **{str(key): name for key, name in ABILITIES.items()},
    **{key: skill.name for key, skill in SKILLS.items()},
    **{key: text[0].lower() + text[1:] for key, text in SITUATIONS.items()},
    "near": "within 5 ft",
    "this": "with this item",
    "source": "with whoever caused this",
    "half": "for half damage",
    "own-turn": "on its own turn",
}
_NEGATIONS = {"magical": "nonmagical", "armoured": "unarmoured", "shield": "no shield"}
# The words that go before each subject's noun, as in "Strength saves" and "fire damage".
_KINDS_OF_DAMAGE = frozenset(get_args(DamageType))
_ADJECTIVES: dict[str, frozenset[str]] = {
    "attack": frozenset({"melee", "ranged", "weapon", "spell", "unarmed"}),
    "damage": _KINDS_OF_DAMAGE | {"melee", "ranged", "weapon", "spell"},
    "taken": _KINDS_OF_DAMAGE,
    "save": frozenset({*ABILITIES, "death", "concentration"}),
    "check": frozenset({*ABILITIES, *SKILLS, "initiative"}),
    "score": frozenset(ABILITIES),
    "condition": frozenset(get_args(Condition)),
}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _addends(formula: str) -> Iterator[str]:
    depth = start = 0
    for at, mark in enumerate(formula):
        depth += (mark == "(") - (mark == ")")
        if mark in "+-" and not depth and formula[start:at].rstrip()[-1:] not in "*/=<>+-":
            yield formula[start:at]
            start = at
    yield formula[start:]


def _in_words(addend: str, values: Values) -> str:
    """Empty if it comes to nothing, as "cha*(level>=6)" does below level 6."""
    filled = _VALUE.sub(lambda name: str(values.get(name[0], name[0])), addend)
    gated = re.fullmatch(r"(\w+)\*(\(\d+[<>=]+\d+\))", filled)
    if gated:
        filled = gated[1] * amount(gated[2], {}).plus
    words = _VALUE.sub(lambda name: _VALUE_NAMES.get(name[0], name[0]), filled)
    return words.replace(",", ", ").replace("*", " × ")


def figure(formula: str, values: Values) -> str:
    """Return "1d8+3"; or, where `values` lacks a name, "1d8 + your modifier"."""
    if set(_VALUE.findall(formula)) <= values.keys():
        return str(amount(formula, values))
    # A comparison outside brackets binds more loosely than a sum, so that is not a sum.
    parts = [formula] if re.match(r"[^(]*[<>=]", formula) else _addends(formula)
    known, unknown = Amount(), ""
    for part in map(str.strip, parts):
        if set(_VALUE.findall(part)) <= values.keys():
            known = known.joined(amount(part, values))
            continue
        if words := _in_words(part.lstrip("+- "), values):
            unknown += f" {'−' if part.startswith('-') else '+'} {words}"
    if known == Amount() and unknown:
        return unknown.removeprefix(" + ").strip()
    return f"{known}{unknown}"


def bonus(formula: str, values: Values) -> str:
    """Return "+1d4", "−2" or "add proficiency bonus"."""
    said = figure(formula, values)
    return said if said.startswith("−") else f"{'+' if said[0].isdigit() else 'add '}{said}"


def word(key: str) -> str:
    return _WORDS.get(key) or key.replace("-", " ")


def either(words: Iterable[str]) -> str:
    return listing(map(word, words), "or")


def _qualifiers(wanted: Iterable[Term]) -> str:
    said = []
    for words, is_wanted in wanted:
        if is_wanted:
            said.append(either(sorted(words)))
        else:
            said += [_NEGATIONS.get(each) or f"not {word(each)}" for each in sorted(words)]
    return ", ".join(each for each in said if each != "always")


def circumstances(pattern: str, skip: int = 0) -> str:
    """Return "humanoid, not undead"."""
    return _qualifiers(terms(pattern)[skip:])


def modifier(change: Modifier, values: Values) -> str:
    """Return "+1d4 to attacks and saves" or "resistance to fire damage"."""
    first, *rest = terms(change.when)
    about = sorted(first.words)
    subject = about[0]
    fitting = frozenset.intersection(*(_ADJECTIVES.get(each, frozenset()) for each in about))
    before = [term for term in rest if term.wanted and term.words <= fitting]
    before.sort(key=lambda term: term.words.isdisjoint({"melee", "ranged"}))
    nouns = listing(_NOUNS.get(each, each) for each in about)
    if about == ["taken"] and change.does not in ("", "halve"):
        nouns = "damage"
    noun = " ".join([*(either(sorted(term.words)) for term in before), nouns])
    said = []
    if figure(change.add, values) != "0":
        kind = f" {change.type}" if change.type else ""
        most = f", up to {change.most}" if change.most else ""
        said.append(f"{bonus(change.add, values)}{kind} to {noun}{most}")
    if change.least:
        least = figure(change.least, values)
        die = subject == "weapon"
        said.append(f"at least a d{least} with {noun}" if die else f"{noun} at least {least}")
    if change.does:
        said.append(
            _IDIOMS.get(
                (subject, change.does), _DOES.get(change.does, f"{change.does}: {{}}")
            ).format(noun)
        )
    after = _qualifiers(term for term in rest if term not in before)
    return listing(said) + (f" ({after})" if said and after else "")
