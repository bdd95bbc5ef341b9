"""One character: the sheet for anyone, and for their player, the ways to finish and pack it."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.people import Viewer
from games.engine.regions import Layout, Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.pictures.rules.portraits import Sitter
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild.campaign.selectors.loading import character_of
from guild.campaign.selectors.state import CharacterState, GuildState, guild_of
from guild.fifth_edition import growth, kits, story
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import ABILITIES, ALIGNMENTS, SKILLS
from guild.headquarters.screens.tabs import number_in
from guild.ledger.rules import accounts
from guild.ledger.screens import balances
from guild.roster.actions.leaving import Dismiss, Retire, Revive
from guild.roster.actions.paper import correcting_error
from guild.roster.actions.rewriting import Correct
from guild.roster.rules.rookies import NAMES
from guild.roster.screens import badges, record
from guild.roster.screens.badges import Badge
from guild.roster.screens.record import Record
from guild.sheet.screens.gear import gear_view
from guild.sheet.screens.pack import PackView
from guild.sheet.screens.parts import LastWordsView, Story
from guild.sheet.screens.powers import powers
from guild.sheet.screens.selections import invitation
from guild.sheet.screens.whole import SheetView, whole_sheet


class Chip(NamedTuple):
    key: str
    label: str
    chosen: bool


class Heading(NamedTuple):
    # Empty on the shared screen.
    base: str
    badge: Badge
    seat: int
    player: str
    fate: str
    last_words: str
    editable: bool
    may_act_for: bool
    may_revive: bool
    may_correct: bool


class Training(NamedTuple):
    character: int
    picks: int
    skills: tuple[Chip, ...]
    # The race's own.
    given: tuple[str, ...]
    free_bonuses: int
    favoured: tuple[Chip, ...]


class KitChoice(NamedTuple):
    options: tuple[kits.Option, ...]
    chosen: str


class Kit(NamedTuple):
    character: int
    choices: tuple[KitChoice, ...]
    always: str


class StoryForm(NamedTuple):
    character: int
    story: Story
    alignments: tuple[str, ...]
    backgrounds: tuple[str, ...]


class Packing(NamedTuple):
    character: int
    pack: PackView


class Leaving(NamedTuple):
    character: int
    name: str
    may_dismiss: bool
    # Their player has already asked the group to dismiss them.
    asked: bool
    may_retire: bool


class Found(NamedTuple):
    character: CharacterState
    record: Record


def _training(number: int, sheet: Sheet) -> Training:
    picks = growth.skill_picks(sheet)
    offered = {key for pick in picks for key in pick} | set(sheet.skills)
    free = 0 if growth.favouring_error(sheet) else sheet.race.free_bonuses
    others = [key for key in ABILITIES if key not in sheet.race.bonuses]
    return Training(
        number,
        len(picks),
        tuple(
            Chip(key, s.name, key in sheet.skills) for key, s in SKILLS.items() if key in offered
        ),
        tuple(SKILLS[key].name for key in sheet.race.skills if key in SKILLS),
        min(free, len(others)),
        tuple(Chip(key, ABILITIES[key], key in sheet.favoured) for key in others),
    )


def _editors(
    guild: GuildState, context: ViewContext, character: CharacterState, view: SheetView
) -> list[Panel]:
    number, sheet = character.number, character.sheet
    story_form = StoryForm(number, view.story, ALIGNMENTS, NAMES.backgrounds)
    who = (
        Leaf(
            "guild-rename",
            "guild/roster/badges.html:name_form",
            badges.naming_view(guild, context, character),
        ),
        Leaf("guild-portrait", "games/pictures/portrait.html:own", sitter(character)),
        Leaf("guild-describe", "guild/roster/character.html:story", story_form),
    )
    skills = Leaf(
        "guild-training", "guild/roster/character.html:training", _training(number, sheet)
    )
    pack: list[Region] = [
        Leaf("guild-packing", "guild/roster/character.html:pack", Packing(number, view.pack))
    ]
    pack.append(Leaf("guild-worn", "guild/sheet/gear.html:gear", gear_view(number, Numbers(sheet))))
    if kits.choosing_error(sheet) is None:
        kit = Kit(number, tuple(map(KitChoice, kits.choices(sheet), sheet.kit)), kits.always(sheet))
        pack.insert(0, Leaf("guild-kit", "guild/roster/character.html:kit", kit))
    return [
        Panel("guild-who", "Name and story", who),
        Panel("guild-skills", "Skills", (skills,)),
        Panel("guild-gear", "Equipment", tuple(pack)),
    ]


def sitter(character: CharacterState) -> Sitter:
    return Sitter(f"character-{character.number}", character.seat, character.name)


def sitters(snapshot: Snapshot) -> list[Sitter]:
    return [sitter(each) for each in guild_of(snapshot).characters.values() if each.alive]


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> Found:
    character = character_of(guild_of(snapshot), number_in(query, "n") or 0)
    return Found(character, record.record_of(character))


def _view(snapshot: Snapshot, context: ViewContext, found: Found) -> Layout:
    character = found.character
    guild, viewer, number = guild_of(snapshot), context.viewer, character.number
    in_the_field = snapshot.game.state.members.get(number) if snapshot.game else None
    sheet = in_the_field.sheet if in_the_field else character.sheet
    whole = whole_sheet(number, sheet)
    own, at_home = character.seat == viewer.seat, character.alive and not guild.away(number)
    heading = Heading(
        base="" if viewer.is_screen else context.base,
        badge=badges.badge(guild, character),
        seat=character.seat,
        player=context.party.name(character.seat),
        fate=sheet.fate,
        last_words=character.last_words,
        editable=own and at_home,
        may_act_for=viewer.is_gm and at_home and not own and character.seat in context.party.seated,
        may_revive=not character.alive and Revive.why_not(snapshot, viewer) is None,
        may_correct=not (Correct.why_not(snapshot, viewer) or correcting_error(guild, character)),
    )
    stage: list[Region] = [
        Leaf("guild-heading", "guild/roster/character.html:heading", heading),
        Leaf("guild-sheet", "guild/sheet/whole.html:sheet", whole),
    ]
    if not viewer.is_screen:
        stage.append(Leaf("guild-powers", "guild/sheet/powers.html:folded", powers(number, sheet)))
        ways = invitation(context.base, number, sheet)
        ways = ways if own and character.alive else ways._replace(chooses=False, untouched=False)
        stage.insert(1, Leaf("guild-invitation", "guild/sheet/choices.html:invitation", ways))
    if own and story.last_words_error(character.sheet) is None:
        words = LastWordsView(number, character.name, character.last_words)
        stage.insert(1, Leaf("guild-last-words", "guild/roster/character.html:last_words", words))
    stage += record.regions(found.record)
    stage += balances.correction(snapshot, viewer, accounts.purse(number))
    may_dismiss = own and Dismiss.why_not(snapshot, viewer) is None
    may_retire = Retire.why_not(snapshot, viewer) is None
    if at_home and (may_dismiss or may_retire):
        leaving = Leaving(
            number, character.name, may_dismiss, bool(character.dismissal), may_retire
        )
        stage.append(Leaf("guild-leaving", "guild/roster/character.html:leaving", leaving))
    panels = _editors(guild, context, character, whole) if heading.editable else []
    return Layout(tuple(stage), panels=tuple(panels))


CHARACTER = Page("character", "Character", _view, _fetch, kind="guild")
