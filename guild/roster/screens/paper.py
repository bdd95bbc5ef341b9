"""The form that copies a character from paper, and that the chair corrects one with."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.regions import Layout, Leaf
from games.engine.view_context import ViewContext
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot
from guild import KEY
from guild.campaign.selectors.loading import character_of
from guild.campaign.selectors.state import CharacterState, GuildState, guild_of
from guild.fifth_edition import loot_names, usage
from guild.fifth_edition.library import homebrew_in
from guild.fifth_edition.origins import Size
from guild.fifth_edition.srd import ABILITIES, ALIGNMENTS, SKILLS, WOUND_PLACES
from guild.headquarters.rules.benefits import MOST_TOKENS
from guild.headquarters.screens.tabs import number_in
from guild.ledger.rules import accounts
from guild.ledger.selectors.opening import opening_balances
from guild.roster.actions import paper as actions
from guild.roster.actions import rewriting
from guild.roster.rules.fates import STATUSES
from guild.roster.rules.paper import gear, origins, picks, spells, training
from guild.roster.rules.paper.form import BY_HAND, ROWS, TITLES, ClassLine, Paper
from guild.roster.selectors.papers import stored_paper

Options = tuple[tuple[str, str], ...]
_AS_THE_CLASS = ("", "As the class")


class Choices(NamedTuple):
    """What the form offers, which is the same in every guild."""

    titles: Options
    abilities: Options
    skills: Options
    sizes: Options
    hit_dice: Options
    castings: Options
    casts_with: Options
    burnout: Options
    alignments: Options
    statuses: Options
    most_tokens: int
    # Each a key, a name, and the least and the most that it may be.
    by_hand: tuple[tuple[str, str, int, int], ...]


_CHOICES = Choices(
    titles=tuple(TITLES.items()),
    abilities=tuple(ABILITIES.items()),
    skills=tuple((key, skill.name) for key, skill in SKILLS.items()),
    sizes=(("", "As the race"), *((size, size) for size in get_args(Size))),
    hit_dice=(_AS_THE_CLASS, *((str(die), f"d{die}") for die in (4, 6, 8, 10, 12))),
    castings=(
        _AS_THE_CLASS,
        ("none", "None"),
        ("full", "As a wizard"),
        ("half", "As a paladin"),
        ("pact", "As a warlock"),
    ),
    casts_with=(_AS_THE_CLASS, *ABILITIES.items()),
    burnout=tuple((die, die) for die in reversed(usage.LADDERS["burnout"])),
    alignments=(("", "Undecided"), *((each, each) for each in ALIGNMENTS)),
    statuses=tuple(STATUSES.items()),
    most_tokens=MOST_TOKENS,
    by_hand=tuple((key, *each) for key, each in BY_HAND.items()),
)


class Form(NamedTuple):
    # The id that its drafts are kept under.
    key: str
    op: str
    heading: str
    character: int | None
    # The boxes, by the names of their fields. A list of ticks is a tuple.
    boxes: tuple[tuple[str, object], ...]
    back: str
    why_not: str | None
    choices: Choices = _CHOICES


class Found(NamedTuple):
    character: CharacterState | None
    boxes: tuple[tuple[str, object], ...]
    # The names to suggest, by list.
    names: tuple[tuple[str, tuple[str, ...]], ...]


def _flat(boxes: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, value in boxes.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{name}.")
        else:
            shown = "" if value is None else value
            flat[prefix + name] = tuple(shown) if isinstance(shown, list) else shown
    return flat


def _boxes(guild: GuildState, character: CharacterState | None) -> dict[str, object]:
    if character is None:
        blank = Paper.model_construct(
            name="",
            classes=dict.fromkeys(ROWS, ClassLine()),
            scores=dict.fromkeys(ABILITIES),
            by_hand=dict.fromkeys(BY_HAND),
        )
        return _flat(blank.model_dump()) | {"tokens": "", "last_words": "", "replaced": True}
    return _flat(stored_paper(guild, character.sheet).model_dump()) | {
        "tokens": opening_balances(guild.id).get(accounts.purse(character.number), ""),
        "last_words": character.last_words,
        "replaced": rewriting.is_replaced(guild, character),
    }


def _names(guild: GuildState, homebrew: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    classes, harm = origins.classes(guild.rookie_tables), guild.harm_tables
    return {
        "races": tuple(name for name, _, _ in origins.ancestries(guild.rookie_tables)),
        "classes": tuple(classes),
        "archetypes": tuple(a.facts.name for row in classes.values() for a in row.archetypes),
        "features": tuple(name for name, _ in picks.on_offer(homebrew)),
        "spells": tuple(name for name, _ in spells.on_offer(homebrew)),
        "gear": (*loot_names.own_suggestions(homebrew), *gear.suggestions()),
        "proficiencies": tuple(training.trainings().values()),
        "afflictions": tuple(row.name for row in harm.afflictions),
        "wounds": tuple(f"{place}{how}" for place in WOUND_PLACES for how in ("", " (treated)")),
        "injuries": tuple(
            f"{row.name}{how}" for row in harm.injuries for how in ("", " (treated)")
        ),
    }


def _fetch(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> Found:
    """This reads the whole library, which is slow the first time, before any tap has to."""
    if viewer.is_screen:
        raise Refusal("Characters are copied in on a player’s own device.")
    guild, number = guild_of(snapshot), number_in(query, "n")
    character = None if number is None else character_of(guild, number)
    names = _names(guild, homebrew_in(snapshot.keepsakes))
    return Found(character, tuple(_boxes(guild, character).items()), tuple(names.items()))


def _layout(form: Form, found: Found) -> Layout:
    """The form stays when it cannot be sent, and so do the words in it."""
    return Layout(
        (
            Leaf("guild-paper", "guild/roster/paper.html:form", form),
            Leaf("guild-paper-names", "guild/roster/paper.html:names", found.names),
        )
    )


def _copying(snapshot: Snapshot, context: ViewContext, found: Found) -> Layout:
    guild, viewer, character = guild_of(snapshot), context.viewer, found.character
    back = f"{context.base}catch-up/"
    if character is None:
        whose = (
            "Your" if viewer.seat == viewer.reader else f"{context.party.name(viewer.seat or 0)}’s"
        )
        why_not = actions.CopyIn.why_not(snapshot, viewer)
        key, heading = f"paper-new-{viewer.seat}", f"{whose} character, from paper"
        return _layout(
            Form(key, actions.CopyIn.op, heading, None, found.boxes, back, why_not), found
        )
    why_not, number = rewriting.recopying_error(guild, viewer, character), character.number
    about = f"paper-again-{number}", rewriting.CopyAgain.op, f"{character.name}, from paper", number
    return _layout(Form(*about, found.boxes, back, why_not), found)


def _correcting(snapshot: Snapshot, context: ViewContext, found: Found) -> Layout:
    character = found.character
    assert character is not None
    why_not = rewriting.Correct.why_not(snapshot, context.viewer)
    why_not = why_not or actions.correcting_error(guild_of(snapshot), character)
    number = character.number
    about = f"paper-correct-{number}", rewriting.Correct.op, f"Correct {character.name}", number
    return _layout(
        Form(*about, found.boxes, f"{context.base}character/?n={number}", why_not), found
    )


def _fetch_one(snapshot: Snapshot, viewer: Viewer, query: Mapping[str, str]) -> Found:
    return _fetch(snapshot, viewer, {"n": str(number_in(query, "n") or 0)})


PAPER = Page("paper", "From paper", _copying, _fetch, kind=KEY)
CORRECT = Page("correct", "A correction", _correcting, _fetch_one, kind=KEY)
