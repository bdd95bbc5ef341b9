"""A payout as payslips: the same ones for the preview, the ceremony and the printer."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from games.engine.regions import Leaf, Stack
from guild.adventure.rules.debriefing import Named
from guild.adventure.rules.payout import Line, Payout
from guild.campaign.selectors.state import AdventureState, Outing, ResponsibilityState
from guild.roster.rules.fates import Fate

_LEAVING = ("lost", "trust")


class Sum(NamedTuple):
    kind: str
    label: str
    amount: int


class Verdict(NamedTuple):
    responsibility: ResponsibilityState
    paid: bool
    # The seats that dispute it.
    objectors: tuple[int, ...]


class Slip(NamedTuple):
    character: int
    name: str
    calling: str
    seat: int
    player: str
    # A value of `Fate`; empty for somebody who stayed home.
    fate: str
    verdicts: tuple[Verdict, ...]
    sums: tuple[Sum, ...]
    total: int
    # Where the estate goes, and how much of it was savings.
    bequests: tuple[Sum, ...]
    savings: int

    @property
    def is_dead(self) -> bool:
        return self.fate == Fate.DEAD

    @property
    def has_heirs(self) -> bool:
        return any(each.kind == "estate" for each in self.bequests)


class Controls(NamedTuple):
    """What a viewer can do with a verdict: the GM judges it, and a player objects."""

    adventure: int
    seat: int
    judges: bool


class SlipCard(NamedTuple):
    slip: Slip
    controls: Controls | None


class Totals(NamedTuple):
    title: str
    succeeded: bool
    client_pays: bool
    points: int
    # What the treasury pays, and what nobody was left to take.
    tokens: int
    guild_keeps: int
    gold: int
    loot: int


def _earned(line: Line, names: Mapping[int, Named]) -> Sum:
    label = line.movement.memo
    if line.kind in ("forfeit", "estate") and line.origin is not None:
        label = f"{names[line.origin].name}’s {line.kind}"
    return Sum(line.kind, label, line.amount)


def _bequeathed(line: Line, names: Mapping[int, Named]) -> Sum:
    label = f"To {names[line.character].name}" if line.kind == "estate" else line.movement.memo
    return Sum(line.kind, label, line.amount)


def _verdicts(adventure: AdventureState, outing: Outing) -> tuple[Verdict, ...]:
    objections = () if adventure.paid else adventure.report.objections
    return tuple(
        Verdict(
            responsibility,
            responsibility.done or outing.fate == Fate.DEAD,
            tuple(each.seat for each in objections if each.about == responsibility.number),
        )
        for responsibility in outing.responsibilities
    )


def slips(
    adventure: AdventureState,
    payout: Payout,
    names: Mapping[int, Named],
    player: Callable[[int], str],
) -> tuple[Slip, ...]:
    """The party's, and then those of the heirs and whoever has the stipend."""
    found = []
    going = [outing.character for outing in adventure.party]
    for number in dict.fromkeys([*going, *(line.character for line in payout.lines)]):
        outing, who = adventure.outing(number), names[number]
        own = [line for line in payout.lines if line.character == number]
        sums = tuple(_earned(line, names) for line in own if line.kind not in _LEAVING)
        leaving = [line for line in own if line.kind in _LEAVING]
        leaving += [line for line in payout.lines if (line.kind, line.origin) == ("estate", number)]
        total = sum(each.amount for each in sums)
        found.append(
            Slip(
                character=number,
                name=who.name,
                calling=who.calling,
                seat=who.seat,
                player=player(who.seat),
                fate=outing.fate if outing else "",
                verdicts=_verdicts(adventure, outing) if outing else (),
                sums=sums,
                total=total,
                bequests=tuple(_bequeathed(line, names) for line in leaving),
                savings=max(0, sum(line.amount for line in leaving) - total),
            )
        )
    return tuple(found)


def totals(adventure: AdventureState, payout: Payout) -> Totals:
    report = adventure.report
    return Totals(
        adventure.briefing.title,
        report.succeeded,
        report.client_pays,
        payout.points,
        payout.tokens,
        payout.guild_keeps,
        report.gold,
        sum(line.amount for line in payout.lines if line.kind == "loot"),
    )


def stack(name: str, shown: Iterable[Slip], controls: Controls | None) -> Stack:
    leaves = (
        Leaf(
            f"guild-slip-{each.character}",
            "guild/adventure/payslips.html:card",
            SlipCard(each, controls),
        )
        for each in shown
    )
    return Stack(name, tuple(leaves), "guild-slips")
