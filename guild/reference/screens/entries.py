"""One whole entry of any kind, for the macros in `guild/reference/entry.html`."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.text import signed
from guild.fifth_edition import library, summaries
from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.numbers import modifier
from guild.fifth_edition.phrases import capitalised
from guild.fifth_edition.srd import ABILITIES
from guild.fifth_edition.vocabulary.entries import Entry, Feature, MagicItem, Monster, Spell
from guild.reference.rules.captions import GOOD, caption
from guild.reference.screens import facts, parts
from guild.reference.screens.facts import Fact
from guild.reference.screens.parts import Part

_HEADINGS = {
    "action": "Actions",
    "long": "Actions",
    "bonus": "Bonus actions",
    "reaction": "Reactions",
    "free": "Taking no action",
    "legendary": "Legendary actions",
}
RESOLVED = "The app works out the lines marked with a die. The table decides anything else."
BUILT_IN = "The sheet applies this. The table decides anything that it does not show."
TRACKED = "The app shows who has this. The table decides what follows from it."
UNRESOLVED = "The table decides what this does. The app only spends its cost, if it has one."


class Score(NamedTuple):
    ability: str
    score: int
    modifier: str


class Section(NamedTuple):
    title: str
    parts: tuple[Part, ...]


class EntryView(NamedTuple):
    key: str
    name: str
    caption: str
    facts: tuple[Fact, ...]
    text: str = ""
    # It is the guild's own.
    own: bool = False
    scores: tuple[Score, ...] = ()
    # What its modifiers do.
    passive: str = ""
    sections: tuple[Section, ...] = ()
    higher: str = ""
    # Whether the app resolves it, in a sentence or two.
    verdict: str = ""


def _sections(entry: Entry, homebrew: Mapping[str, str]) -> tuple[Section, ...]:
    values = summaries.plain_values(entry)
    actions = [(each, parts.of_action(each, entry, values, homebrew)) for each in entry.actions]
    if not isinstance(entry, Monster):
        return (Section("", tuple(part for _, part in actions)),) if actions else ()
    sections = [Section("Traits", tuple(map(parts.of_trait, entry.traits)))]
    for title in dict.fromkeys(_HEADINGS.values()):
        under = (part for each, part in actions if _HEADINGS[each.time or "action"] == title)
        counted = title == _HEADINGS["legendary"]
        heading = f"{title} ({entry.legendary} a round)" if counted else title
        sections.append(Section(heading, tuple(under)))
    return tuple(each for each in sections if each.parts)


def _grows(feature: Feature) -> bool:
    """Whether its figures at level 20 are other than those that it is shown with."""
    return _figures(feature) != _figures(feature.model_copy(update={"level": 20}))


def _figures(entry: Entry) -> tuple[object, ...]:
    passive = summaries.changes(entry.modifiers, summaries.plain_values(entry))
    return passive, _sections(entry, {}), facts.of_entry(entry, {})


def _verdict(key: str, entry: Entry) -> str:
    if library.kind_of(key) == "rule":
        return ""
    if isinstance(entry, Monster):
        return RESOLVED
    if not entry.modifiers and not any(each.resolved for each in entry.actions):
        on_the_sheet = entry.resolved or (isinstance(entry, MagicItem) and entry.bonus)
        unresolved = TRACKED if library.kind_of(key) == "condition" else UNRESOLVED
        return BUILT_IN if on_the_sheet else unresolved
    if isinstance(entry, Feature) and _grows(entry):
        return f"{RESOLVED} Figures are for level {entry.level}, and grow from there."
    return RESOLVED


def entry_view(key: str, entry: Entry, homebrew: Mapping[str, str] = library.NONE) -> EntryView:
    """A monster's is its stat block."""
    scores = zip(ABILITIES, entry.scores, strict=True) if isinstance(entry, Monster) else ()
    return EntryView(
        key=key,
        name=entry.name,
        caption=caption(key, entry),
        facts=facts.of_entry(entry, homebrew),
        text=entry.text,
        own=key in homebrew,
        scores=tuple(Score(name, score, signed(modifier(score))) for name, score in scores),
        passive=capitalised(summaries.changes(entry.modifiers, summaries.plain_values(entry))),
        sections=_sections(entry, homebrew),
        higher=entry.higher if isinstance(entry, Spell) else "",
        verdict=_verdict(key, entry),
    )


def view_of(key: str, homebrew: Mapping[str, str] = library.NONE) -> EntryView | None:
    """Anything in the reference, ordinary equipment included."""
    kind, _, name = key.partition(":")
    if kind == GOOD and name in GOODS:
        return EntryView(key, GOODS[name].name, "Ordinary equipment", facts.of_good(GOODS[name]))
    entry = library.find(key, Entry, homebrew)
    return entry_view(key, entry, homebrew) if entry else None
