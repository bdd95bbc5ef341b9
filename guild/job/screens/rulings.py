"""The GM's panel for one character."""

from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel
from guild.job.rules.moves.dying import death_save_error, legend_error
from guild.job.screens import field, health, loot, pack
from guild.job.screens.board import Board
from guild.job.screens.character import Character
from guild.sheet.screens.pack import Gauge
from guild.sheet.screens.parts import Harm


class ControlsView(NamedTuple):
    character: int
    name: str
    # The player whose screen they are on, if any.
    seat: int | None
    base: str
    in_play: bool
    excused: bool
    may_roll_death_save: bool
    may_invoke_legend: bool


class InflictView(NamedTuple):
    character: int
    harm: Harm
    burnout: Gauge | None


def panel(board: Board, character: Character, base: str) -> Panel:
    member = character.member
    attended = board.played[member.seat] is character and member.seat in board.players
    controls = ControlsView(
        character.number,
        character.name,
        member.seat if attended else None,
        base,
        character.in_play,
        member.excused,
        death_save_error(member.sheet) is None,
        legend_error(board.job, member) is None,
    )
    return _panel(character.number, character, controls)


@memoised
def _panel(number: int, character: Character, controls: ControlsView) -> Panel:
    # Whoever is on no player's screen is played from here.
    attended = controls.seat is not None
    burnout = character.magic.burnout if character.magic else None
    inflict = InflictView(number, character.harm, burnout)
    regions = (
        Leaf(f"c{number}-controls", "guild/job/rulings.html:controls", controls),
        field.responsibilities(character),
        *(() if attended else field.front(character)),
        *health.ailments(number, character),
        Leaf(f"c{number}-inflict", "guild/job/rulings.html:inflict", inflict),
        *([loot.finding(number)] if attended else pack.regions(character)),
    )
    return Panel(f"job-character-{number}", character.name, regions)
