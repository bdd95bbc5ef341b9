"""Whom an action can be aimed at, as one viewer knows them."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Stack
from games.engine.text import listing
from guild.fifth_edition import checks, effects
from guild.fifth_edition.checks import Leaning
from guild.fifth_edition.combat.stored import COVER, POSITIONS, SWITCHES, Foe, knows_numbers
from guild.fifth_edition.model import Lasting
from guild.fifth_edition.modifiers import Modifiers, Prowess
from guild.fifth_edition.vocabulary.words import mentioned
from guild.job.rules.state import knows_foe
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.job.screens.fighters import foe_views
from guild.sheet.screens.parts import Vitals

_ABOUT_THE_TARGET = frozenset(("attacked", "near", "melee", "ranged", "awake", "able", "seeing"))


class Switch(NamedTuple):
    key: str
    label: str
    # Of those in one group, only one can be true.
    group: str


# Where the whole phrase would take a phone's line to itself.
_SHORT = {"most-cover": "¾ cover", "ally-near": "Ally next to it", "surprised": "Surprised"}
_SWITCHES = tuple(
    Switch(
        key,
        _SHORT.get(key, label),
        "cover" if key in COVER else "range" if key in POSITIONS else "",
    )
    for key, label in SWITCHES.items()
)
_SHELL = Leaf("job-aiming", "guild/job/aiming.html:shell", _SWITCHES)


class Marks(NamedTuple):
    """What anyone can see on a creature, and what that does to attacks on it."""

    names: tuple[str, ...] = ()
    edge: str = ""


class TargetView(NamedTuple):
    key: str
    name: str
    is_foe: bool
    # "Bloodied", "Dying" and so on.
    state: str
    down: bool
    dead: bool
    # Hit points and their maximum, for a viewer who may know them.
    hp: tuple[int, int] | None
    marks: Marks


def _edge(rules: Modifiers) -> str:
    near, far = (
        checks.joined(Leaning(), rules.about("attacked", words))
        for words in ({"melee", "near"}, {"ranged"})
    )
    if near.edge == far.edge:
        return near.edge.capitalize()
    said = [f"{near.edge} within 5 ft"] * bool(near.edge) + [f"{far.edge} from afar"] * bool(
        far.edge
    )
    return listing(said).capitalize()


@memoised
def _marks(key: str, conditions: dict[str, bool], lasting: dict[str, Lasting]) -> Marks:
    running = effects.running(lasting)
    held = effects.conditions(conditions, running)
    # A stat block's traits are secret, and some rules depend on who attacks: the roll says those.
    sources = [
        each._replace(
            modifiers=[m for m in each.modifiers if mentioned(m.when) <= _ABOUT_THE_TARGET]
        )
        for each in effects.sources(running, held)
    ]
    rules = Modifiers(sources, effects.words(running, held), Prowess({}, 0, 1))
    names = [*map(str.capitalize, sorted(held)), *(each.lasting.name for each in running)]
    return Marks(tuple(dict.fromkeys(names)), _edge(rules))


def _leaf(view: TargetView) -> Leaf:
    return Leaf(f"aim-{view.key}", "guild/job/aiming.html:target", view)


@memoised
def _foe(key: str, numbers: bool, foe: Foe) -> Leaf:
    marks = _marks(key, foe.conditions, foe.lasting) if foe.conditions or foe.lasting else Marks()
    bloodied = foe.hp * 2 <= foe.max_hp
    state = "Down" if not foe.hp else "Hidden" if foe.hidden else "Bloodied" * bloodied
    hp = foe_views(key, foe).numbers[:2] if numbers else None
    return _leaf(TargetView(key, foe.name, True, state, not foe.hp, not foe.hp, hp, marks))


@memoised
def _foes(reader: int | None, foes: dict[str, Foe]) -> list[Leaf]:
    known = (each for each in sorted(foes.items()) if knows_foe(each[1], reader))
    return [_foe(key, knows_numbers(foe, reader), foe) for key, foe in known]


@memoised
def _member(number: int, character: Character, vitals: Vitals) -> Leaf:
    key, sheet = str(number), character.sheet
    marked = vitals.in_play and (sheet.conditions or sheet.lasting or not vitals.hp)
    conditions = sheet.conditions | ({} if vitals.hp else {"unconscious": True})
    marks = _marks(key, conditions, sheet.lasting) if marked else Marks()
    state, hp = vitals.state or "Bloodied" * vitals.bloodied, (vitals.hp, vitals.max_hp)
    view = TargetView(key, vitals.name, False, state, not vitals.hp, not vitals.in_play, hp, marks)
    return _leaf(view)


def targets(board: Board, reader: int | None) -> Stack:
    """Nothing in it shows until an action is chosen. All who keep no foes share one."""
    return _targets(board, reader if reader in board.keepers else None)


@memoised
def _targets(board: Board, reader: int | None) -> Stack:
    party = [_member(n, each, board.vitals[n]) for n, each in board.characters.items()]
    return Stack("job-targets", (_SHELL, *party, *_foes(reader, board.job.foes)), "leaf")
