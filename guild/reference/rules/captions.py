"""The few words under a name that say what an entry is."""

from fractions import Fraction

from guild.fifth_edition.library import kind_of
from guild.fifth_edition.phrases import capitalised
from guild.fifth_edition.vocabulary.entries import Entry, Feature, MagicItem, Monster, Spell

# Ordinary equipment is not in the library. Its keys here are like "good:longsword".
GOOD = "good"


def challenge(rating: float) -> str:
    """Return "1/4" or "5"."""
    return str(Fraction(rating).limit_denominator(100))


CHALLENGES = {cr: challenge(cr) for cr in (0.0, 0.125, 0.25, 0.5, *map(float, range(1, 31)))}


def caption(key: str, entry: Entry) -> str:
    match entry:
        case Spell(level=0):
            return f"{entry.school.capitalize()} cantrip"
        case Spell():
            return f"Level {entry.level} {entry.school}{', ritual' if entry.ritual else ''}"
        case Monster():
            kind = f" ({entry.kind})" if entry.kind else ""
            return f"{entry.size} {entry.type}{kind}, CR {challenge(entry.cr)}"
        case Feature(owner="Feat"):
            return "Feat"
        case Feature(owner="Everyone"):
            return "Anyone can do this"
        case Feature():
            what = capitalised(f"{entry.owner} {'option' if entry.group else 'feature'}".strip())
            return f"{what}, level {entry.level}" if entry.level > 1 else what
        case MagicItem():
            kind = "wondrous item" if entry.kind == "wondrous" else entry.kind
            return f"{entry.rarity.capitalize()} {kind}"
    return "Condition" if kind_of(key) == "condition" else "Rules word"
