"""The payout. One function makes both the preview and the payment."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from guild.ledger.rules.accounts import CLIENTS, POINTS, TREASURY, Movement, purse, trust

# The loot bonus ignores the exchange rate, which would shrink it as the Guild grew famous.
GOLD_A_TOKEN = 10

Kind = Literal["wage", "loot", "bonus", "forfeit", "lost", "estate", "trust", "stipend"]


class Claim(NamedTuple):
    """A Responsibility, and the verdict on it."""

    name: str
    bonus: int
    done: bool


class Payee(NamedTuple):
    character: int
    seat: int
    claims: tuple[Claim, ...] = ()
    dead: bool = False
    # Alive, and judged as such, but leaving the roster.
    retiring: bool = False
    savings: int = 0
    # The part of the savings that was lost with the body.
    lost: int = 0
    # Their living roster-mates, in roster order.
    heirs: tuple[int, ...] = ()


class Line(NamedTuple):
    """Tokens for a character; or, if "lost" or in "trust", the tokens that leave one."""

    kind: Kind
    character: int
    amount: int
    # Whose forfeit or estate it was; or the seat that a trust is for.
    origin: int | None = None
    # The Responsibility.
    detail: str = ""

    @property
    def movement(self) -> Movement:
        own, memo = purse(self.character), self.detail or _MEMOS[self.kind]
        if self.kind == "lost":
            return Movement(own, TREASURY, self.amount, memo)
        if self.kind == "trust":
            return Movement(own, trust(self.origin or 0), self.amount, memo)
        source = purse(self.origin or 0) if self.kind == "estate" else TREASURY
        return Movement(source, own, self.amount, memo)


_MEMOS: dict[Kind, str] = {
    "wage": "Wage",
    "loot": "Loot bonus",
    "bonus": "Bonus",
    "forfeit": "Share of a forfeit",
    "lost": "Lost with the body",
    "estate": "Estate",
    "trust": "Held in trust",
    "stipend": "GM’s stipend",
}


class Payout(NamedTuple):
    lines: tuple[Line, ...]
    # Loot bonus and forfeits that nobody was left to take.
    guild_keeps: int
    points: int

    @property
    def tokens(self) -> int:
        """What the treasury pays."""
        return sum(each.amount for each in self.movements if each.source == TREASURY)

    @property
    def movements(self) -> list[Movement]:
        earned = Movement(CLIENTS, POINTS, self.points, "The client’s payment")
        return [*(line.movement for line in self.lines), earned]


def loot_bonus(gold: int, percent: int, bonus: int, party_size: int) -> int:
    """A part of what was handed in, up to one standard bonus for each character sent."""
    return min(gold * percent // (100 * GOLD_A_TOKEN), bonus * party_size)


class PayoutBuilder:
    """Collects a payout's lines, and keeps count of what each character has received."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.received: Counter[int] = Counter()
        self.kept = 0

    def pay(self, line: Line) -> None:
        if line.amount:
            self.lines.append(line)
            if line.kind not in ("lost", "trust"):
                self.received[line.character] += line.amount

    def share(
        self, kind: Kind, amount: int, among: Sequence[int], origin: int | None = None
    ) -> None:
        """Equal whole shares. The odd tokens go to whoever has had least, ties in listed order."""
        if not among:
            self.kept += amount
            return
        each, odd = divmod(amount, len(among))
        lucky = sorted(among, key=lambda character: self.received[character])[:odd]
        for character in among:
            self.pay(Line(kind, character, each + (character in lucky), origin))

    def settle_estate(self, payee: Payee) -> None:
        lost = min(payee.lost, payee.savings)
        self.pay(Line("lost", payee.character, lost))
        estate = self.received[payee.character] + payee.savings - lost
        if payee.heirs:
            self.share("estate", estate, payee.heirs, payee.character)
        else:
            self.pay(Line("trust", payee.character, estate, payee.seat))


def pay_out(
    party: Sequence[Payee],
    wage: int,
    loot: int,
    points: int = 0,
    stipend: tuple[int, int] | None = None,
) -> Payout:
    """`party` is in seat order from the GM's left. `stipend` is a character and an amount."""
    builder = PayoutBuilder()
    survivors = [payee for payee in party if not payee.dead]
    dead = [payee.character for payee in party if payee.dead]
    for payee in party:
        builder.pay(Line("wage", payee.character, wage))
    builder.share("loot", loot, [payee.character for payee in survivors])
    for payee in party:
        for claim in payee.claims:
            if claim.done or payee.dead:
                builder.pay(Line("bonus", payee.character, claim.bonus, detail=claim.name))
    for payee in survivors:
        forfeit = sum(claim.bonus for claim in payee.claims if not claim.done)
        colleagues = [other.character for other in survivors if other is not payee]
        builder.share("forfeit", forfeit, colleagues or dead, payee.character)
    for payee in party:
        if payee.dead or payee.retiring:
            builder.settle_estate(payee)
    if stipend:
        builder.pay(Line("stipend", *stipend))
    return Payout(tuple(builder.lines), builder.kept, points)
