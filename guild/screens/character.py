"""One character: the sheet for anyone, and for their player, the ways to finish and pack it."""

from collections.abc import Mapping
from typing import NamedTuple

from games.gate.catalogue import Page
from games.gate.snapshot import Snapshot
from games.rules.people import Viewer
from games.rules.regions import Layout, Leaf, Panel, Region
from games.rules.sight import Sight
from guild.actions.leaving import Dismiss, Retire, Revive
from guild.facts.loading import character_of
from guild.facts.shapes import CharacterFacts, Facts, facts_of
from guild.rules.rookies import NAMES
from guild.rules.sheet import growth, kits
from guild.rules.sheet.facts import ABILITIES, ALIGNMENTS, SKILLS
from guild.rules.sheet.model import Sheet
from guild.rules.sheet.numbers import Numbers
from guild.rules.sheet.views import SheetView, sheet_view
from guild.screens import badges
from guild.screens.badges import Badge
from guild.screens.headquarters.tabs import number_in

# A key, its label, and whether it is chosen.
Options = tuple[tuple[str, str, bool], ...]


class Heading(NamedTuple):
    # Empty on the shared screen.
    base: str
    badge: Badge
    seat: int
    player: str
    fate: str
    last_words: str
    editable: bool
    kit_open: bool
    may_act_for: bool
    may_revive: bool


class Training(NamedTuple):
    character: int
    picks: int
    skills: Options
    # The race's own.
    given: tuple[str, ...]
    free_bonuses: int
    favoured: Options


class Kit(NamedTuple):
    character: int
    choices: tuple[tuple[tuple[kits.Option, ...], str], ...]
    always: str


def _training(number: int, sheet: Sheet) -> Training:
    picks = growth.skill_picks(sheet)
    offered = {key for pick in picks for key in pick} | set(sheet.skills)
    free = sheet.race.free_bonuses if sheet.kit_open else 0
    others = [key for key in ABILITIES if key not in sheet.race.bonuses]
    return Training(
        number,
        len(picks),
        tuple((key, s.name, key in sheet.skills) for key, s in SKILLS.items() if key in offered),
        tuple(SKILLS[key].name for key in sheet.race.skills if key in SKILLS),
        min(free, len(others)),
        tuple((key, ABILITIES[key], key in sheet.favoured) for key in others),
    )


def _editors(facts: Facts, sight: Sight, character: CharacterFacts, view: SheetView) -> list[Panel]:
    number, sheet = character.number, character.sheet
    story = (number, view.story, ALIGNMENTS, NAMES.backgrounds)
    who = (
        Leaf(
            "guild-rename",
            "guild/badges.html:name_form",
            badges.naming_view(facts, sight, character),
        ),
        Leaf("guild-describe", "guild/character.html:story", story),
    )
    skills = Leaf("guild-training", "guild/character.html:training", _training(number, sheet))
    pack: list[Region] = [Leaf("guild-packing", "guild/character.html:pack", (number, view.pack))]
    if sheet.kit_open:
        kit = Kit(
            number, tuple(zip(kits.choices(sheet), sheet.kit, strict=False)), kits.always(sheet)
        )
        pack.insert(0, Leaf("guild-kit", "guild/character.html:kit", kit))
    return [
        Panel("guild-who", "Name and story", who),
        Panel("guild-skills", "Skills", (skills,)),
        Panel("guild-gear", "Equipment", tuple(pack)),
    ]


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> CharacterFacts:
    return character_of(facts_of(snapshot), number_in(query, "n") or 0)


def _view(snapshot: Snapshot, sight: Sight, character: CharacterFacts) -> Layout:
    facts, viewer, number = facts_of(snapshot), sight.viewer, character.number
    in_the_field = snapshot.game.state.members.get(number) if snapshot.game else None
    sheet = in_the_field.sheet if in_the_field else character.sheet
    whole = sight.once(("guild-sheet", number), sheet, lambda: sheet_view(Numbers(sheet)))
    own, at_home = character.seat == viewer.seat, character.alive and not facts.away(number)
    heading = Heading(
        base="" if viewer.is_screen else sight.base,
        badge=badges.badge(facts, character),
        seat=character.seat,
        player=sight.party.name(character.seat),
        fate=sheet.fate,
        last_words=character.last_words,
        editable=own and at_home,
        kit_open=sheet.kit_open,
        may_act_for=viewer.is_gm and at_home and not own and character.seat in sight.party.seated,
        may_revive=not character.alive and Revive.obstacle(snapshot, viewer) is None,
    )
    stage: list[Region] = [
        Leaf("guild-heading", "guild/character.html:heading", heading),
        Leaf("guild-sheet", "sheet/whole.html:sheet", whole),
    ]
    if own and not character.alive:
        words = (number, character.name, character.last_words)
        stage.insert(1, Leaf("guild-last-words", "guild/character.html:last_words", words))
    may_dismiss = own and Dismiss.obstacle(snapshot, viewer) is None
    may_retire = Retire.obstacle(snapshot, viewer) is None
    if at_home and (may_dismiss or may_retire):
        leaving = (number, character.name, may_dismiss, bool(character.dismissal), may_retire)
        stage.append(Leaf("guild-leaving", "guild/character.html:leaving", leaving))
    panels = _editors(facts, sight, character, whole) if heading.editable else []
    return Layout(tuple(stage), panels=tuple(panels))


CHARACTER = Page("character", "Character", _view, _fetch, kind="guild")
