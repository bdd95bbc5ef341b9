"""The spells that a character can cast."""

from typing import NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.features import Held
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.vocabulary.entries import Spell


class Castable(NamedTuple):
    key: str
    spell: Spell
    ability: Ability
    # It can be cast with a slot (or is a cantrip); as a ritual; or by spending a feature's use.
    ready: bool = True
    ritual: bool = False
    spends: str = ""


def castable(sheet: Sheet, features: tuple[Held, ...]) -> tuple[Castable, ...]:
    return tuple(
        Castable(key, spell, career.facts.casting_ability or "int", ritual=spell.ritual)
        for career in sheet.careers
        for key in career.spells or ()
        if (spell := library.find(key, Spell, sheet.homebrew))
    )
