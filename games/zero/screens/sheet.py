"""One character's sheet, with its controls: for their player, or for the GM."""

from collections.abc import Hashable
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Leaf, Panel
from games.pictures.rules.portraits import Sitter
from games.zero.rules import magic
from games.zero.rules.state import Character
from games.zero.rules.vitals import GivePerk
from games.zero.screens import cards, fates
from games.zero.screens.character import Advice, Profile, advice, profile


class AboutView(NamedTuple):
    profile: Profile
    # For the GM: the path to the player's screen.
    screen: str


class PerksView(NamedTuple):
    character: int
    perks: tuple[cards.PerkView, ...]


class SpellView(NamedTuple):
    number: int
    name: str
    complex: bool
    casts: int
    # None once it is used up.
    price: int | None
    may_forget: bool


class SpellsView(NamedTuple):
    character: int
    spells: tuple[SpellView, ...]
    may_classify: bool


class EditView(NamedTuple):
    profile: Profile
    advice: Advice


class Contents(NamedTuple):
    """What the player's sheet and the GM's have in common."""

    character: Character
    recasting: bool
    profile: Profile
    vitals: cards.Vitals
    # The last regions, which are the same for both.
    closing: tuple[Leaf, ...]


def sitter(character: Character) -> Sitter:
    return Sitter(f"character-{character.number}", character.seat, character.title)


def _leaf(seat: int, macro: str, view: Hashable) -> Leaf:
    return Leaf(f"zero-sheet-{seat}-{macro}", f"games/zero/sheet.html:{macro}", view)


def contents(character: Character, vitals: cards.Vitals, recasting: bool) -> Contents:
    written = profile(character)
    edit = _leaf(character.seat, "edit", EditView(written, advice()))
    leave = () if character.fate else (_leaf(character.seat, "leave", fates.fate(character)),)
    face = Leaf(
        f"zero-portrait-{character.seat}", "games/pictures/portrait.html:own", sitter(character)
    )
    return Contents(character, recasting, written, vitals, (face, edit, *leave))


def panel(common: Contents, viewer: Viewer, screen: str) -> Panel:
    character, seat = common.character, common.character.seat
    regions = [_leaf(seat, "about", AboutView(common.profile, screen))]
    if character.in_play:
        regions.append(_leaf(seat, "vitals", common.vitals))
        if not GivePerk.role_error(viewer):
            regions.append(_leaf(seat, "perks", PerksView(character.number, common.vitals.perks)))
        regions.append(_leaf(seat, "spells", _spells(viewer, character, common.recasting)))
    title, icon = (character.title, "") if viewer.is_gm else ("Character", "user")
    return Panel(f"zero-sheet-{seat}", title, (*regions, *common.closing), icon)


def _spells(viewer: Viewer, character: Character, recasting: bool) -> SpellsView:
    spells = [
        SpellView(
            number,
            spell.name,
            spell.complex,
            spell.casts,
            magic.price(spell, recasting),
            not magic.Forget.spell_error(spell, viewer),
        )
        for number, spell in sorted(character.spells.items())
    ]
    return SpellsView(character.number, tuple(spells), not magic.Classify.role_error(viewer))
