"""A fight's difficulty and its warnings, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.text import count, listing
from guild.fifth_edition.srd import ABILITIES
from guild.noticeboard.rules import difficulty
from guild.noticeboard.rules.difficulty import Danger, Party, Squad
from guild.noticeboard.rules.outline import Trap

_LUCK = ("with an average roll", "with a high roll", "with a critical hit")
_BANDS = (*(name for name, _ in difficulty.BANDS), difficulty.BEYOND)


class Peril(NamedTuple):
    text: str
    # It takes a critical hit.
    remote: bool


class Gauge(NamedTuple):
    band: str
    # From 1 for Easy to 5.
    step: int
    cost: str
    perils: tuple[Peril, ...]


def _peril(danger: Danger) -> Peril:
    blow = f"{danger.source}’s {danger.blow}" if danger.blow else danger.source
    most = f" (up to {danger.most} damage)" * bool(danger.most)
    luck = _LUCK[danger.luck] if danger.most else "whatever the damage"
    text = f"{blow} could kill {listing(danger.victims)} outright, {luck}{most}."
    return Peril(text, danger.luck == 2)


def perils(squads: Sequence[Squad], party: Party, traps: Sequence[Trap] = ()) -> tuple[Peril, ...]:
    return tuple(map(_peril, difficulty.dangers(squads, party, traps)))


def share(strain: float) -> str:
    """To the nearest twentieth, since the method is no finer, but never up into the next band."""
    twentieths = max(1, round(min(strain, 1) * 20))
    twentieths -= difficulty.band(twentieths / 20) != difficulty.band(min(strain, 1))
    return "all" if twentieths >= 20 else f"about {twentieths * 5}%"


def gauge(squads: Sequence[Squad], party: Party) -> Gauge | None:
    """None if there is nobody on one side."""
    squads = [each for each in squads if each.size]
    if not (squads and party):
        return None
    strain = difficulty.strain(squads, party)
    cost = f"Expect it to cost {share(strain)} of the party’s hit points."
    band = difficulty.band(strain)
    return Gauge(band, _BANDS.index(band) + 1, cost, perils(squads, party))


def squad_line(squad: Squad, written: int, *, hidden: bool) -> str:
    """As in "Dock rat ×2 (Giant Rat, 4 as written, hidden)"."""
    details = (
        squad.threat.name * (squad.name != squad.threat.name),
        f"{written} as written" * (squad.size != written),
        count(squad.hp, "hit point") * (squad.hp != squad.threat.hp),
        "half damage" * squad.weakened,
        "hidden" * hidden,
    )
    name = squad.name if squad.size == 1 else f"{squad.name} ×{squad.size}"
    return f"{name} ({', '.join(filter(None, details))})" if any(details) else name


def trap_line(trap: Trap) -> str:
    harm = listing(filter(None, (trap.damage and f"{trap.damage} {trap.type}", trap.condition)))
    half = " Half the damage on a success." * bool(trap.damage and trap.half)
    save = f"DC {trap.dc} {ABILITIES[trap.save]} save{harm and f', or {harm}'}."
    return f"DC {trap.notice} to notice. {save}{half}"
