"""Registers Zero Commitment's rule set, actions and page."""

from games.engine.ruleset import RuleSet
from games.pictures.actions.portraits import SITTERS
from games.pictures.rules.markers import PIECES
from games.pictures.rules.portraits import Sitter
from games.stories.rules.collection import COLLECTIONS
from games.stories.screens.hooks import HOOKS
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot
from games.zero.actions import chronicle
from games.zero.rules import (
    characters,
    deals,
    ending,
    exercises,
    fights,
    legends,
    magic,
    rolls,
    scenes,
    twists,
    vitals,
    world,
    writing,
)
from games.zero.rules.outline import ADVENTURES
from games.zero.rules.pieces import pieces
from games.zero.rules.seating import reseat
from games.zero.rules.state import Zero
from games.zero.screens.deals import SHELF
from games.zero.screens.main import view
from games.zero.screens.recap import recap
from games.zero.screens.sheet import sitter
from games.zero.screens.world import WORLD_PAGE

_AREAS = (
    characters,
    rolls,
    twists,
    magic,
    vitals,
    fights,
    exercises,
    writing,
    ending,
    world,
    scenes,
    deals,
)

ZERO = RuleSet(
    key="zero",
    title="Zero Commitment",
    blurb="Characters in a minute, a handful of dice, and a world that remembers them afterwards.",
    stylesheet="games/zero/zero.css",
    state=Zero,
    moves=[move for area in _AREAS for move in area.MOVES],
    setup=Zero,
    reseat=reseat,
    view=view,
    recap=recap,
    salvage=legends.salvage,
    is_over=lambda state: state.phase == "ended",
    keepsakes={
        world.LEGEND: world.Legend,
        world.LORE: world.Lore,
        world.EVENING: world.Evening,
        ADVENTURES.kind: ADVENTURES.model,
    },
)


def _sitters(snapshot: Snapshot) -> list[Sitter]:
    return [sitter(each) for each in snapshot.game.state.cast.values()] if snapshot.game else []


def register() -> None:
    REGISTRY.add_game(ZERO)
    SITTERS[ZERO.key] = _sitters
    COLLECTIONS[ZERO.key] = ADVENTURES
    PIECES[ZERO.key] = pieces
    HOOKS[ZERO.key] = SHELF
    REGISTRY.add_commands(chronicle.ACTIONS, ZERO)
    REGISTRY.add_pages([WORLD_PAGE])
