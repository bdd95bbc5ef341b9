"""What a fight stores: its foes, what was ordered, and what came of it."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from games.engine.audience import Masked, Public, Secret
from games.engine.commands import StrictModel
from guild.fifth_edition.checks import Edge
from guild.fifth_edition.library import Homebrew
from guild.fifth_edition.model import Lasting
from guild.fifth_edition.vocabulary.words import SITUATIONS

Key = Annotated[str, StringConstraints(max_length=60)]
LongKey = Annotated[str, StringConstraints(max_length=400)]

# What the table says of where everybody stands, since there is no grid.
POSITIONS = {
    "near": "Within 5 ft",
    "far": "From 10 ft",
    "long-range": "Long range",
    "half-cover": "Half cover",
    "most-cover": "Three-quarters cover",
}
COVER = {"half-cover": 2, "most-cover": 5}
SWITCHES = POSITIONS | SITUATIONS | {"violent": "A blow that maims"}

Outcome = Literal["", "hit", "miss", "critical", "saved", "failed", "spared", "undecided"]
# A ruling replaces an earlier one from the same row.
RULINGS = (
    ("hit", "miss", "critical", "saved", "failed", "spared", "as-rolled"),
    ("advantage", "disadvantage", "straight"),
    ("half-cover", "most-cover", "no-cover"),
)


def knows_numbers(foe: "Foe", reader: int | None) -> bool:
    return foe.keeper == reader


def _standing(foe: "Foe", seat: int) -> int:
    return foe.hp if knows_numbers(foe, seat) else min(foe.hp, 1)


class Foe(StrictModel):
    name: Public[str]
    # Other seats learn only whether it is still standing: 1 of 1, or 0 of 1.
    hp: Annotated[int, Masked(_standing)]
    max_hp: Annotated[int, Masked(lambda foe, seat: foe.max_hp if knows_numbers(foe, seat) else 1)]
    initiative: Public[int]
    # The seat that made it, which alone sees its numbers, or a hidden foe at all.
    keeper: Public[int]
    hidden: Public[bool] = False
    # Foes that were added together share a turn.
    mob: Public[str] = ""
    # The entry that started the scene whose card brought it, or 0.
    scene: Public[int] = 0
    # Its stat block's key. One without has only hit points, and perhaps an armour class.
    monster: Annotated[str, Secret(knows_numbers)] = ""
    homebrew: Annotated[Homebrew, Secret(knows_numbers)] = Field(default_factory=dict)
    ac: Annotated[int | None, Secret(knows_numbers)] = None
    # Scaled down to a weak party: it deals half damage.
    weakened: Annotated[bool, Secret(knows_numbers)] = False
    temporary_hp: Annotated[int, Secret(knows_numbers)] = 0
    used: Annotated[dict[str, int], Secret(knows_numbers)] = Field(default_factory=dict)
    slots_used: Annotated[dict[str, int], Secret(knows_numbers)] = Field(default_factory=dict)
    conditions: Public[dict[str, bool]] = Field(default_factory=dict)
    lasting: Public[dict[str, Lasting]] = Field(default_factory=dict)

    @property
    def in_the_journal(self) -> str:
        """Even its keeper's journal does not name a hidden foe: others can see that screen."""
        return "A hidden foe" if self.hidden else self.name


class Choices(StrictModel):
    """Which option to use, and how."""

    option: LongKey
    # A spell level, "pact" or "ritual". By default, the lowest that will do.
    slot: Key = ""
    points: int | None = Field(default=None, ge=1, le=999, title="How many")
    # The key of the monster whose shape to take; and of special ammunition to fire.
    beast: Key = ""
    shot: Key = ""


class Order(Choices):
    """Somebody does something. Several foes of a mob may do it together."""

    by: list[Key] = Field(min_length=1, max_length=50)
    # A target may be named twice, to take two darts or two attacks.
    targets: list[Key] = Field(default_factory=list, max_length=60)
    edge: Edge = ""
    # Keys of `SWITCHES`.
    switches: list[Key] = Field(default_factory=list, max_length=20)


class Reaction(Choices):
    """An offer that has been taken up."""

    line: LongKey
    by: Key


class Amendments(StrictModel):
    """What has been said since something was first worked out, by the id of each line."""

    rulings: dict[str, list[str]] = Field(default_factory=dict)
    reactions: list[Reaction] = Field(default_factory=list)
    # The offers that were turned down, and the targets that the GM added.
    declined: list[str] = Field(default_factory=list)
    also: list[str] = Field(default_factory=list)


class Line(StrictModel):
    """One roll or result, for one creature."""

    id: Public[str]
    kind: Public[Literal["attack", "save", "check", "plain"]] = "plain"
    # Who did it, and to whom.
    by: Public[str]
    on: Public[str]
    outcome: Public[Outcome] = ""
    # Of an attack that is undecided, `damage` is what it would deal.
    to_hit: Public[int] = 0
    damage: Public[int] = 0
    healing: Public[int] = 0
    text: Public[str] = ""
    # The same, with the foes' numbers.
    working: Public[str] = ""


class Offer(StrictModel):
    """A reaction or a rider that somebody could still add to a line."""

    line: Public[str]
    by: Public[str]
    option: Public[str]

    @property
    def id(self) -> str:
        return f"{self.line} {self.by} {self.option}"
