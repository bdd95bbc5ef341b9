"""The GM's panel for one foe: its actions at any time, its stat block, and its numbers by hand."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, get_args

from games.engine.regions import Leaf, Panel, Region
from guild.fifth_edition import library
from guild.fifth_edition.combat.creatures import Enemy
from guild.fifth_edition.combat.stored import Foe, knows_numbers
from guild.fifth_edition.vocabulary.entries import Monster
from guild.fifth_edition.vocabulary.words import Condition
from guild.job.rules.moves.effects import pools_of
from guild.job.rules.state import knows_foe
from guild.job.screens import by_hand, pad
from guild.job.screens.board import Board
from guild.job.screens.fighters import FoeView
from guild.reference.screens.entries import EntryView, entry_view
from guild.sheet.screens.parts import Pool


class StatBlock(NamedTuple):
    key: str
    homebrew: tuple[tuple[str, str], ...]
    # Its own, which the GM may have set by hand.
    ac: int | None
    hp: int

    @property
    def entry(self) -> EntryView | None:
        """Worded only as it is rendered, which is once for equal views."""
        homebrew = dict(self.homebrew)
        monster = library.find(self.key, Monster, homebrew)
        if monster is None:
            return None
        own: dict[str, object] = {}
        own |= {"ac": self.ac, "armour": ""} if self.ac not in (None, monster.ac) else {}
        own |= {"hp": self.hp, "hit_dice": ""} if self.hp != monster.hp else {}
        return entry_view(self.key, monster.model_copy(update=own), homebrew)


class ControlsView(NamedTuple):
    foe: FoeView
    hidden: bool
    # Each condition, and whether the GM has given it.
    conditions: tuple[tuple[str, bool], ...]
    # The armour class before any effect.
    ac: int | None
    uses: tuple[Pool, ...]


def stat_block(id: str, foe: Foe) -> tuple[Leaf, ...]:
    view = StatBlock(foe.monster, tuple(sorted(foe.homebrew.items())), foe.ac, foe.max_hp)
    return (Leaf(id, "guild/job/foe.html:stat_block", view),) if foe.monster else ()


def panels(board: Board, reader: int | None) -> Iterator[Panel]:
    for key, foe in sorted(board.job.foes.items()):
        if knows_foe(foe, reader):
            yield Panel(f"job-{key}", foe.name, (), deferred=partial(_regions, board, key, reader))


def _regions(board: Board, key: str, reader: int | None) -> tuple[Region, ...]:
    foe, view = board.job.foes[key], board.foe(key, reader)
    kept = knows_numbers(foe, reader)
    pools = pools_of(Enemy(key, foe)) if kept else {}
    controls = ControlsView(
        view,
        foe.hidden,
        tuple((each, each in foe.conditions) for each in get_args(Condition)),
        foe.ac if kept else None,
        tuple(Pool(k, pool.name, pool.left, pool.most) for k, pool in pools.items()),
    )
    return (
        Leaf(f"{key}-state", "guild/job/foe.html:state", view),
        by_hand.effects(key, foe),
        *(by_hand.actions(board, key) if kept else ()),
        pad.aimed_at(board.job, key),
        Leaf(f"{key}-controls", "guild/job/foe.html:controls", controls),
        *(stat_block(f"{key}-stat-block", foe) if kept else ()),
    )
