"""Checks and saves: a player's own, the GM's call for one, and that call's results."""

from functools import partial
from typing import NamedTuple

from games.engine.memo import memoised
from games.engine.regions import Leaf, Panel
from guild.job.rules.moves.rolls import waiting_on
from guild.job.rules.state import Call, Job, knows_dc
from guild.job.screens.character import Character, Companion
from guild.job.screens.health import STRESS_TIERS, TierRow
from guild.sheet.screens.choices import ABILITY_CHOICES, SKILL_CHOICES, Choice
from guild.sheet.screens.parts import Stats


class OwnChecksView(NamedTuple):
    character: int
    stats: Stats
    abilities: tuple[Choice, ...] = ABILITY_CHOICES


class AskView(NamedTuple):
    party: tuple[Companion, ...]
    abilities: tuple[Choice, ...] = ABILITY_CHOICES
    skills: tuple[Choice, ...] = SKILL_CHOICES
    tiers: tuple[TierRow, ...] = STRESS_TIERS


class RollRow(NamedTuple):
    name: str
    total: int | None
    # None until it is rolled, and for a viewer who does not know the DC.
    passed: bool | None


class CallView(NamedTuple):
    number: int
    name: str
    dc: int | None
    hidden: bool
    rolls: tuple[RollRow, ...]
    waiting: bool


def own_panel(character: Character) -> Panel:
    return Panel("job-checks", "Checks and saves", (), deferred=partial(own_rolls, character))


def own_rolls(character: Character) -> tuple[Leaf, ...]:
    view = OwnChecksView(character.number, character.stats)
    return (Leaf(f"c{character.number}-own", "guild/job/checks.html:own", view),)


@memoised
def ask_panel(party: tuple[Companion, ...]) -> Panel:
    asking = Leaf("job-asking", "guild/job/checks.html:ask", AskView(party))
    return Panel("job-ask", "Call for a roll", (asking,))


def call_view(job: Job, call: Call, reader: int | None) -> CallView:
    dc = call.dc if knows_dc(call, reader) else None
    passed = {number: total >= dc for number, total in call.totals.items()} if dc else {}
    rolls = tuple(
        RollRow(job.members[number].sheet.name, call.totals.get(number), passed.get(number))
        for number in call.asked
    )
    hidden = not knows_dc(call, None)
    return CallView(call.number, call.test.name, dc, hidden, rolls, bool(waiting_on(job, call)))
