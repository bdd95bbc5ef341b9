"""Fitting a written fight to the characters who were sent, with the least change to it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import log

from guild.noticeboard.rules.difficulty import Party, Squad, dangers, strain, usual_party

# Whatever was written, a scaled fight aims to be neither a formality nor deadly.
GENTLEST, HARSHEST = 0.15, 0.65
MOST_IN_SQUAD, MOST_IN_FIGHT = 20, 30

_NUMBERS = (0, 0.2, 0.35, 0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4)
_HEALTH = (0.35, 0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 3)


def leader_of(squads: tuple[Squad, ...]) -> int:
    """The place of the highest challenge rating; of equals, the first."""
    return max(range(len(squads)), key=lambda at: squads[at].threat.rating)


def _variants(squads: tuple[Squad, ...]) -> Iterator[tuple[float, tuple[Squad, ...]]]:
    """Each with a cost for how far it strays: numbers are cheap, and losing a kind is dear."""
    leader = leader_of(squads)
    for numbers, health, weakened in product(_NUMBERS, _HEALTH, (0, 1, 2)):
        variant = []
        for at, squad in enumerate(squads):
            leads, named = at == leader, squad.name != squad.threat.name
            count = min(MOST_IN_SQUAD, max(leads or numbers > 0, round(squad.size * numbers)))
            variant.append(
                squad._replace(
                    # There is only ever one of a lone leader, or of somebody with a name.
                    size=1 if squad.size == 1 and (leads or named) else int(count),
                    hp=max(1, round(squad.hp * health)) if leads else squad.hp,
                    weakened=weakened > (not leads),
                )
            )
        if sum(each.size for each in variant) <= MOST_IN_FIGHT:
            recounts = sum(
                abs(log(new.size / old.size)) / 10 if new.size else 0.5
                for old, new in zip(squads, variant, strict=True)
            )
            yield recounts + abs(log(health)) / 4 + 0.3 * weakened, tuple(variant)


@lru_cache(maxsize=256)
def scaled(squads: tuple[Squad, ...], rating: int, party: Party) -> tuple[Squad, ...]:
    """About as hard for this party as it is for four of the rating's level, in the same order.

    A squad that is left out has a size of 0.
    """
    if not squads or not any(each.hp for each in party):
        return squads
    aim = min(HARSHEST, max(GENTLEST, strain(squads, usual_party(rating))))
    # By whether it is weakened: which squads kill somebody outright with an average blow.
    killers = {
        (at, weakened): any(d.luck == 0 for d in dangers([s._replace(weakened=weakened)], party))
        for (at, s), weakened in product(enumerate(squads), (False, True))
    }

    def badness(variant: tuple[float, tuple[Squad, ...]]) -> float:
        cost, fight = variant
        lethal = any(each.size and killers[at, each.weakened] for at, each in enumerate(fight))
        return cost + abs(log(max(0.01, strain(fight, party)) / aim)) + lethal

    cheapest: dict[tuple[Squad, ...], float] = {}
    for cost, fight in _variants(squads):
        cheapest[fight] = min(cost, cheapest.get(fight, cost))
    return min(((cost, fight) for fight, cost in cheapest.items()), key=badness)[1]
