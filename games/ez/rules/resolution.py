"""One die, and where the tokens go."""

from collections.abc import Hashable, Mapping
from typing import Generic, Literal, NamedTuple, TypeVar

H = TypeVar("H", bound=Hashable)

HIGHEST_SUCCESS = 3


class Outcome(NamedTuple, Generic[H]):
    result: int
    success: bool
    reason: Literal["unneeded", "decisive", "own specialty", "unruled"]
    refunded: dict[H, int]
    to_gm: int
    out_of_play: int


def resolve(
    die: int, specialty: bool, actor: H, stakes: Mapping[H, int], unruled_to_gm: bool
) -> Outcome[H]:
    plain = die - specialty
    result = plain - sum(stakes.values())
    success = result <= HIGHEST_SUCCESS
    spent = {holder: abs(stake) for holder, stake in stakes.items() if stake}
    total = sum(spent.values())
    opposed = any(stake < 0 for stake in stakes.values())
    if success and plain > HIGHEST_SUCCESS:
        return Outcome(result, success, "decisive", {}, total, 0)
    if success and not opposed:
        return Outcome(result, success, "unneeded", spent, 0, 0)
    if not success and specialty and actor in spent:
        own = spent[actor]
        return Outcome(result, success, "own specialty", {actor: own}, 0, total - own)
    to_gm = total if unruled_to_gm else 0
    return Outcome(result, success, "unruled", {}, to_gm, total - to_gm)


def chance(specialty: bool, net_help: int) -> int:
    """The chance of success, as a whole percentage."""
    winning_faces = min(6, max(0, HIGHEST_SUCCESS + specialty + net_help))
    return round(winning_faces * 100 / 6)
