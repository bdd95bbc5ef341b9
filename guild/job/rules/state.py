"""The state of a job. A character's number is the one that the guild's roster gave them."""

from typing import Literal

from pydantic import Field

from games.engine.commands import StrictModel
from games.engine.people import Party
from games.engine.refusal import Refusal
from guild.fifth_edition.checks import Edge, Test
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.srd import HARM_TABLES, HarmTables, Tier


class Duty(StrictModel):
    """A Responsibility."""

    name: str
    paid_if: str = ""
    bonus: int = 0


class Perk(StrictModel):
    """A benefit of the headquarters, shown for the table to apply."""

    name: str
    text: str = ""


class Spend(StrictModel):
    """Tokens that left a pocket: for good or, with `to`, for a companion's."""

    tokens: int
    what: str
    to: int | None = None


class Member(StrictModel):
    seat: int
    sheet: Sheet
    duties: tuple[Duty, ...] = ()
    # By entry number.
    spends: dict[int, Spend] = Field(default_factory=dict)
    # How many of each thing they are about to buy.
    basket: dict[str, int] = Field(default_factory=dict)
    charms: int = 0
    charm_worn: bool = True
    observatory_rests: int = 0
    # The rest just taken, while its hit dice and cures are still open to them.
    rest: Literal["", "short", "long"] = ""
    # The GM lets their next forbidden act go ahead.
    excused: bool = False
    initiative: int | None = None
    # The entry and the damage of their latest attack.
    dealt: tuple[int, int] | None = None
    # The failures they had before a death save that has just failed, in case it is rerolled.
    failures_before: int | None = None
    # The entry in which they died or left play, and their place among those who went with them.
    fell: tuple[int, int] | None = None
    last_words: str = ""
    # The entry in which they last came round. What they do relies on this and not on hit points,
    # so that it holds up the undoing of that healing alone.
    woke: int | None = None

    def player(self, party: Party) -> str:
        """Their player's name. An old game's party may be a reconstruction that lacks the seat."""
        known = (person.name for person in party.ring + party.departed if person.seat == self.seat)
        return next(known, "a former member")


class Call(StrictModel):
    """A roll that the GM has asked for."""

    number: int
    kind: Literal["check", "save", "stress"]
    ability: Ability
    skill: str = ""
    edge: Edge = ""
    dc: int | None = None
    # With a hidden DC, the one seat that knows it.
    keeper: int | None = None
    # What failing a stress check costs.
    tier: Tier = "moderate"
    asked: tuple[int, ...]
    totals: dict[int, int] = Field(default_factory=dict)

    @property
    def test(self) -> Test:
        return Test(self.kind, self.ability, self.skill)


class Foe(StrictModel):
    name: str
    hp: int
    max_hp: int
    initiative: int
    # The seat that made it, which alone sees its hit points, or a hidden foe at all.
    keeper: int
    hidden: bool = False

    @property
    def in_the_journal(self) -> str:
        """Even its keeper's journal does not name a hidden foe: others can see that screen."""
        return "A hidden foe" if self.hidden else self.name


class Fight(StrictModel):
    round: int = 1
    # A character's number, or a foe's key.
    turn: str


class Job(StrictModel):
    title: str = "The job"
    client: str = ""
    summary: str = ""
    gold_rate: int = 10
    # What the merchant at hand gives for a token, if not the Guild's rate. 0 is a refusal.
    merchant_rate: int | None = None
    perks: tuple[Perk, ...] = ()
    # Their slots, by name.
    containers: dict[str, int] = Field(default_factory=dict)
    legend_rerolls: int = 0
    legends: tuple[str, ...] = ()
    # A guild that has not edited the tables stores none, which keeps every tap smaller.
    own_tables: HarmTables | None = None

    members: dict[int, Member] = Field(default_factory=dict)
    call: Call | None = None
    foes: dict[str, Foe] = Field(default_factory=dict)
    fight: Fight | None = None

    evening: int = 1
    between_evenings: bool = False
    # Where we left off, by evening.
    left_off: dict[int, str] = Field(default_factory=dict)
    # Whether each seat agrees to a long job.
    consent: dict[int, bool] = Field(default_factory=dict)

    @property
    def tables(self) -> HarmTables:
        return self.own_tables or HARM_TABLES

    @property
    def rate(self) -> int:
        return self.gold_rate if self.merchant_rate is None else self.merchant_rate

    @property
    def active(self) -> dict[int, Member]:
        """The members still in play, in order of number, as a database may reorder JSON keys."""
        return {n: m for n, m in sorted(self.members.items()) if m.sheet.fate == "alive"}

    def member(self, character: int) -> Member:
        if character not in self.members:
            raise Refusal("That character is not on this job.")
        return self.members[character]
