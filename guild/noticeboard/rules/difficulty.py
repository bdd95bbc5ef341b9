"""How hard a fight is for the characters who were sent, and what could kill one outright.

The fight is played out in averages, as a race (Lanchester's square law, round by round): the party
brings the foes down one at a time, and those still standing hit back. The strain is the share of
the party's hit points that this costs.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from guild.fifth_edition import library
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.formulas import Amount
from guild.noticeboard.rules.outline import FoeGroup, Trap
from guild.noticeboard.rules.threats import Hit, Threat, Turn, threat_of

# Each band, and the strain at which the next begins.
BANDS = (("Easy", 0.2), ("Fair", 0.45), ("Hard", 0.75), ("Deadly", 1.2))
BEYOND = "Overwhelming"
WRITTEN_FOR = 4

# A character's damage in a round if everything lands, at level 1 and for each level after it.
_DAMAGE, _DAMAGE_A_LEVEL = 7.5, 1.7
# The share of the party that an area catches.
_CAUGHT = 0.5
# What losing a turn or two is worth, as a share of a character's hit points.
_DISABLED = 0.3
# A foe acts before it falls about half the time, and some damage is wasted on each.
_LAST_GASP = 0.1


class Adventurer(NamedTuple):
    """All that the method reads of a character."""

    name: str
    level: int
    # With any temporary hit points.
    hp: int
    max_hp: int
    ac: int


class Squad(NamedTuple):
    """Foes of one kind, as they will be fielded."""

    threat: Threat
    size: int
    # Of each.
    hp: int
    name: str = ""
    # They deal half damage.
    weakened: bool = False
    # A warning must not give away what they are by naming their blow.
    secret: bool = False


class Danger(NamedTuple):
    """One blow that could kill outright."""

    source: str
    blow: str
    # 0 on an average roll, 1 on a high one, 2 only on a critical hit.
    luck: int
    most: int
    victims: tuple[str, ...]


Party = tuple[Adventurer, ...]


def adventurer(sheet: Sheet) -> Adventurer:
    numbers = Numbers(sheet)
    hp = sheet.hp + sheet.temporary_hp
    return Adventurer(sheet.name, sheet.level, hp, numbers.max_hp, numbers.armour_class)


def usual_party(level: int, size: int = WRITTEN_FOR) -> Party:
    """Average rookies who have trained to this level: whom a job's fights are written for."""
    hp = 10 + round(6.6 * (level - 1))
    return (Adventurer("a typical character", level, hp, hp, 14),) * size


def squads_of(
    groups: Iterable[FoeGroup], homebrew: Mapping[str, str] = library.NONE
) -> tuple[Squad, ...]:
    """As written. A group whose monster is unknown is left out."""
    found = ((group, threat_of(group.monster, homebrew)) for group in groups)
    return tuple(Squad(t, g.count, t.hp, g.name or t.name) for g, t in found if t)


def _chance(bonus: float, target: float) -> float:
    return min(0.95, max(0.05, (21 + bonus - target) / 20))


def _expected(turn: Turn, party: Party) -> float:
    """The hit points that one such turn costs the party."""
    size = len(party)
    level, ac = sum(each.level for each in party) / size, sum(each.ac for each in party) / size
    health = sum(each.max_hp for each in party) / size
    total, landed = 0.0, 1.0
    for hit in turn:
        reached, lands = (landed if hit.follows else 1.0) * (not hit.needs_an_opening), 1.0
        if hit.to_hit is not None:
            lands = _chance(hit.to_hit, ac)
        elif hit.dc is not None:
            lands = 1 - _chance(2 + level / 6, hit.dc)
        # Damage past a character's last hit point is lost.
        full = min(health, hit.damage.mean + health * (_DISABLED * hit.disables + bool(hit.slays)))
        partial = min(health, hit.damage.mean / 2) * hit.half
        caught = max(1, size * _CAUGHT) if hit.area else 1
        total += reached * caught * (lands * full + (1 - lands) * partial)
        landed = reached * lands
    return total


class _Output(NamedTuple):
    usual: float
    # What its best limited action adds to that, and for how many rounds.
    burst: float
    rounds: float


@lru_cache(maxsize=1024)
def _output(threat: Threat, party: Party) -> _Output:
    usual = max((_expected(turn, party) for turn in threat.usual), default=0)
    limited = ((_expected(turn, party), uses) for turn, uses in threat.limited)
    best, rounds = max(limited, default=(0, 0))
    legendary = max((_expected(turn, party) * n for turn, n in threat.legendary), default=0)
    # A rider comes into about one turn in three, and needs a hit.
    return _Output(usual + legendary + threat.extra.mean / 5, max(0, best - usual), rounds)


def _dealt(party: Party, threat: Threat) -> float:
    """The party's damage to one such foe in a round."""
    return threat.softness * sum(
        (_DAMAGE + _DAMAGE_A_LEVEL * (each.level - 1))
        * (0.2 + 0.8 * _chance(4 + each.level / 3, threat.ac))
        for each in party
    )


def strain(squads: Sequence[Squad], party: Party) -> float:
    """The share of the party's present hit points that winning is expected to cost."""
    if not (party := tuple(each for each in party if each.hp)):
        return float("inf") if squads else 0
    foes = []
    for squad in squads:
        lasts = squad.hp / _dealt(party, squad.threat) + _LAST_GASP * WRITTEN_FOR / len(party)
        foes += [(lasts, _output(squad.threat, party), 0.5 if squad.weakened else 1)] * squad.size
    clock = cost = 0.0
    # Smith's rule: the party first brings down whatever does the most harm for its staying power.
    for lasts, output, share in sorted(foes, key=lambda foe: -foe[1].usual * foe[2] / foe[0]):
        clock += lasts
        cost += share * (output.usual * clock + output.burst * min(clock, output.rounds))
    return cost / sum(each.hp for each in party)


def band(strain: float) -> str:
    return next((name for name, limit in BANDS if strain < limit), BEYOND)


def _danger(source: str, hit: Hit, extra: Amount, divisor: int, party: Party) -> Iterator[Danger]:
    """A blow kills outright if what is left over at 0 hit points reaches the maximum."""
    whole = hit.damage.joined(extra) if hit.to_hit is not None else hit.damage
    critical = whole.most + (whole.most - whole.plus) * (hit.to_hit is not None)
    rolls = [int(each) // divisor for each in (hit.damage.mean, whole.most, critical)]
    by_luck: dict[int, list[str]] = {}
    for each in party:
        lucks = (luck for luck, roll in enumerate(rolls) if roll >= each.hp + each.max_hp)
        if (luck := 0 if hit.slays >= max(1, each.hp) else next(lucks, None)) is not None:
            by_luck.setdefault(luck, []).append(each.name)
    for luck, names in by_luck.items():
        yield Danger(source, hit.name, luck, rolls[max(1, luck)], tuple(dict.fromkeys(names)))


def _worst(found: Iterable[Danger]) -> Iterator[Danger]:
    """Each character is named once, under the blow that needs the least luck."""
    named: set[str] = set()
    for danger in sorted(found, key=lambda each: (each.luck, -each.most)):
        if victims := tuple(name for name in danger.victims if name not in named):
            named.update(victims)
            yield danger._replace(victims=victims)


def dangers(squads: Sequence[Squad], party: Party, traps: Sequence[Trap] = ()) -> list[Danger]:
    """For each kind of foe and each trap, whom it could kill outright. The likeliest is first."""
    found: list[Danger] = []
    for threat, _, _, name, weakened, secret in squads:
        made = (hit for turn in threat.turns for hit in turn)
        hits = dict.fromkeys(hit._replace(name="") if secret else hit for hit in made)
        blows = (_danger(name, hit, threat.extra, 1 + weakened, party) for hit in hits)
        found += _worst(danger for each in blows for danger in each)
    for trap in traps:
        hit = Hit("", formulas.amount(trap.damage, {}))
        found += _danger(trap.name or "The trap", hit, Amount(), 1, party)
    return sorted(dict.fromkeys(found), key=lambda danger: danger.luck)
