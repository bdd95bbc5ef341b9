"""Whose pick it is, and which rookies are on the table."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import count, groupby, islice

from games.engine.audience import Public
from games.engine.content import Content
from games.engine.dice import Dice


class DraftKind(StrEnum):
    """These values are stored, as `DraftState.title`: rewording one needs a data migration."""

    SESSION_ZERO = "Session Zero"
    RECRUITING = "Recruiting"
    REPLACING = "Replacing the fallen"


class Turn(Content):
    seat: Public[int]
    round: Public[int] = 1
    # The character whose place it fills.
    replaces: Public[int | None] = None


class Pick(Content):
    """A turn that has been taken or, with no rookie, passed."""

    rookie: Public[int | None] = None
    character: Public[int | None] = None


class DraftState(Content):
    title: Public[str]
    pool_size: Public[int]
    # Whether a rookie who is taken is replaced at once. In replacing the fallen, they are not.
    refills: Public[bool]
    # Each seat with its d20, best first.
    initiative: Public[tuple[tuple[int, int], ...]] = ()
    turns: Public[tuple[Turn, ...]]
    picks: Public[tuple[Pick, ...]] = ()

    @property
    def turn(self) -> Turn | None:
        return self.turns[len(self.picks)] if len(self.picks) < len(self.turns) else None

    @property
    def rookies_needed(self) -> int:
        if self.refills:
            rounds = groupby(self.turns, lambda turn: turn.round)
            return sum(self.pool_size + len(list(turns)) - 1 for _, turns in rounds)
        return -(-len(self.turns) // self.pool_size) * self.pool_size

    @cached_property
    def pool(self) -> tuple[int, ...]:
        """The rookies on the table, by their position in the deck. A new card fills each gap."""
        deck = count()
        pool: list[int] = []
        for at, turn in enumerate(self.turns):
            if not pool or turn.round != self.turns[at - 1].round:
                pool = list(islice(deck, self.pool_size))
            if at == len(self.picks):
                return tuple(pool)
            if (taken := self.picks[at].rookie) is not None:
                goes_on = any(later.round == turn.round for later in self.turns[at + 1 : at + 2])
                gap = pool.index(taken)
                pool[gap : gap + 1] = [next(deck)] if self.refills and goes_on else []
        return ()

    def with_picks(self, picks: Sequence[Pick]) -> "DraftState":
        return DraftState(**{name: getattr(self, name) for name in _FIXED}, picks=tuple(picks))


_FIXED = DraftState.model_fields.keys() - {"picks"}


def roll_initiative(names: Mapping[int, str], dice: Dice) -> list[tuple[int, int]]:
    """A plain d20 each, best first. Those who tie roll again among themselves."""
    rolls = {seat: dice.one(20, f"{name}’s initiative").value for seat, name in names.items()}
    order: list[tuple[int, int]] = []
    for roll in sorted(set(rolls.values()), reverse=True):
        tied = {seat: name for seat, name in names.items() if rolls[seat] == roll}
        seats = [seat for seat, _ in roll_initiative(tied, dice)] if len(tied) > 1 else tied
        order += [(seat, roll) for seat in seats]
    return order


def snake(order: Sequence[int], places: Mapping[int, int]) -> tuple[Turn, ...]:
    """Rounds of one pick each, the order reversing every time, until nobody has a place left."""
    return tuple(
        Turn(seat=seat, round=number)
        for number in range(1, max(places.values()) + 1)
        for seat in (order if number % 2 else order[::-1])
        if places[seat] >= number
    )
